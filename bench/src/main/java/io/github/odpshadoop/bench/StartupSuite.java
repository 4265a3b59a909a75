package io.github.odpshadoop.bench;

import static io.github.odpshadoop.bench.Bench.SMALL_ROWS;
import static io.github.odpshadoop.bench.Workload.WORD_COUNT;

import io.github.odpshadoop.bench.data.Dataset;
import io.github.odpshadoop.bench.timing.Contender;
import io.github.odpshadoop.bench.timing.Race;
import io.github.odpshadoop.bench.timing.Tables;
import io.github.odpshadoop.bench.timing.Timing;
import io.github.odpshadoop.bench.warm.Repeat;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * What is paid however small the input: a word count of 100 rows, and a statement without a job.
 */
final class StartupSuite implements Suite {
  private static final String SMALL_JOB = "small-job";
  private static final String UNSHARED = "small-job-plain-rival";
  private static final String WARM_JOB = "warm-job";
  private static final String STATEMENT = "statement";

  @Override
  public List<String> workloads() {
    return List.of(SMALL_JOB, UNSHARED, WARM_JOB, STATEMENT);
  }

  @Override
  public void run(Bench bench) throws Exception {
    Drivers drivers = bench.drivers;
    Race race = bench.options.race();
    Contender ours = drivers.ours(WORD_COUNT, SMALL_ROWS, bench.console::jar);
    Callable<Contender> hand = () -> drivers.hand(WORD_COUNT, SMALL_ROWS, bench.handJvm()::launch);
    List<Race.Result> results = new ArrayList<>();
    if (bench.options.selects(SMALL_JOB)) {
      results.add(race.run(SMALL_JOB, ours, hand));
    }
    if (bench.options.selects(UNSHARED)) {
      results.add(
          race.run(
              UNSHARED,
              ours,
              () -> drivers.hand(WORD_COUNT, SMALL_ROWS, bench.handJvmWithoutSharing()::launch)));
    }
    if (bench.options.selects(WARM_JOB)) {
      results.add(
          race.run(
              WARM_JOB,
              drivers.ours(WORD_COUNT, SMALL_ROWS, warm(bench, bench.console::jar)),
              () -> drivers.hand(WORD_COUNT, SMALL_ROWS, warm(bench, bench.handJvm()::launch))));
    }
    if (bench.options.selects(STATEMENT)) {
      results.add(race.run(STATEMENT, statement(bench), () -> yardstick(hand.call())));
    }
    Tables.compare("Start-up", "Hand port", results, Timing::seconds);
  }

  private static Drivers.Launcher warm(Bench bench, Drivers.Launcher launcher) {
    return command -> {
      launcher.launch(Words.of(List.of(Repeat.class.getName()), command));
      return new Timing(Double.parseDouble(bench.commands.printed(Repeat.LABEL + "(\\S+)")));
    };
  }

  private static Contender statement(Bench bench) {
    String table = Dataset.EVENTS.at(SMALL_ROWS).name();
    return new Contender(
        () -> {},
        () -> bench.console.run("-e", "desc " + table + ";"),
        () -> bench.commands.printed("(event_time)"));
  }

  /** A statement has no counterpart in a hand port, whose small job only gives the scale. */
  private static Contender yardstick(Contender hand) {
    return new Contender(hand.reset(), hand.run(), () -> "event_time");
  }
}
