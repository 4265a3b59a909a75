package io.github.odpshadoop.bench;

import static io.github.odpshadoop.bench.data.Digest.UNORDERED;
import static io.github.odpshadoop.bench.data.OdpsTables.RESULT;

import io.github.odpshadoop.bench.data.Dataset;
import io.github.odpshadoop.bench.data.HandTables;
import io.github.odpshadoop.bench.data.Input;
import io.github.odpshadoop.bench.data.OdpsTables;
import io.github.odpshadoop.bench.data.StudioWarehouse;
import io.github.odpshadoop.bench.data.TextFiles;
import io.github.odpshadoop.bench.jobs.Columns;
import io.github.odpshadoop.bench.timing.Contender;
import io.github.odpshadoop.bench.timing.Race;
import io.github.odpshadoop.bench.timing.Tables;
import io.github.odpshadoop.bench.timing.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;

/** The console's commands that move or read whole tables, each against a job that does the same. */
final class ConsoleSuite implements Suite {
  private static final List<String> NAMES =
      List.of("upload", "upload-quoted", "download", "count", "import", "diff");

  @Override
  public List<String> workloads() {
    return NAMES;
  }

  @Override
  public void run(Bench bench) throws Exception {
    Input events = Dataset.EVENTS.at(bench.options.rowsOr(Bench.USUAL_ROWS));
    Races races = new Races(bench, events, bench.drivers.odpsTables(), bench.drivers.handTables());
    List<Race.Result> results = new ArrayList<>();
    for (String name : NAMES) {
      if (bench.options.selects(name)) {
        results.add(races.run(name));
      }
    }
    Tables.compare(
        "The console, " + Bench.rows(events.rows()), "Hand port", results, Timing::seconds);
    double megabytes = Files.size(bench.text(events)) / 1e6;
    Tables.head("The console's throughput", List.of("Workload", "MB of text per second"));
    results.forEach(
        result -> Tables.row(result.name(), List.of(megabytes / result.ours().seconds())));
  }

  private record Races(Bench bench, Input events, OdpsTables tables, HandTables handTables) {
    Race.Result run(String name) throws Exception {
      Race race = bench.options.race();
      return switch (name) {
        case "upload" ->
            race.run(name, upload("", bench.text(events)), () -> handUpload(bench.text(events)));
        case "upload-quoted" ->
            race.run(
                name,
                upload("-cf true ", bench.quotedText(events)),
                () -> handUpload(bench.quotedText(events)));
        case "download" -> race.run(name, download(), this::handDownload);
        case "count" -> race.run(name, count(), this::handCount);
        case "import" -> race.run(name, importWarehouse(), () -> handUpload(bench.text(events)));
        case "diff" -> race.run(name, diff(), this::handDiff);
        default -> throw new IllegalArgumentException(name);
      };
    }

    private Contender upload(String options, Path text) {
      Path file = bench.directory.relativize(text);
      return new Contender(
          () -> tables.resetResult(Columns.EVENT),
          () -> bench.console.run("-e", "tunnel upload " + options + file + " " + RESULT + ";"),
          () -> tables.digestResult(UNORDERED));
    }

    private Contender importWarehouse() throws IOException {
      StudioWarehouse studio = new StudioWarehouse(bench.directory.resolve("studio"));
      studio.clear();
      studio.add(RESULT, Columns.EVENT, bench.text(events));
      return new Contender(
          tables::dropResult,
          () -> bench.console.run("import", studio.root().toString()),
          () -> tables.digestResult(UNORDERED));
    }

    private Contender handUpload(Path text) throws Exception {
      return hand("Upload", 0, List.of(text.toString()), () -> handTables.digestResult(UNORDERED));
    }

    private Contender download() throws IOException {
      tables.provide(events);
      Path directory = Files.createDirectories(bench.directory.resolve("download"));
      return new Contender(
          () -> FileUtils.cleanDirectory(directory.toFile()),
          () ->
              bench.console.run("-e", "tunnel download " + events.name() + " download/events.csv;"),
          () -> TextFiles.digest(directory, Columns.EVENT, UNORDERED));
    }

    private Contender handDownload() throws Exception {
      Path result = Path.of(handTables.result().toUri());
      return hand(
          "Download",
          0,
          List.of(handTables.provide(events)),
          () -> TextFiles.digest(result, Columns.EVENT, UNORDERED));
    }

    private Contender count() throws IOException {
      tables.provide(events);
      return new Contender(
          () -> {},
          () -> bench.console.run("-e", "select count(*) from " + events.name() + ";"),
          () -> bench.commands.printed("^\\| (\\d+) +\\|"));
    }

    private Contender handCount() throws Exception {
      return hand(
          "Count",
          0,
          List.of(handTables.provide(events)),
          () -> bench.commands.printed("^(\\d+)$"));
    }

    private Contender diff() throws IOException {
      Input copy = Dataset.COPY.at(events.rows());
      tables.provide(events);
      tables.provide(copy);
      return new Contender(
          () -> {},
          () -> bench.console.run("diff", events.name(), copy.name()),
          () -> Long.valueOf(bench.commands.printed("(\\d+) rows differ")));
    }

    private Contender handDiff() throws Exception {
      List<String> inputs =
          List.of(handTables.provide(events), handTables.provide(Dataset.COPY.at(events.rows())));
      return hand("Diff", Workload.CORES, inputs, () -> handTables.digestResult(UNORDERED).rows());
    }

    private Contender hand(String job, int reducers, List<String> inputs, Callable<?> result)
        throws Exception {
      RivalJvm jvm = bench.handJvm();
      return new Contender(
          handTables::deleteResult,
          () -> jvm.launch(bench.drivers.handCommand(job, reducers, inputs)),
          result);
    }
  }
}
