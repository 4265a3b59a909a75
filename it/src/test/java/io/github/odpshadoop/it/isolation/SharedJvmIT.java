package io.github.odpshadoop.it.isolation;

import static io.github.odpshadoop.it.behaviour.script.ScriptedJob.job;
import static io.github.odpshadoop.it.behaviour.script.Tasks.emit;
import static io.github.odpshadoop.it.behaviour.script.Tasks.sum;
import static io.github.odpshadoop.it.behaviour.script.Tasks.write;
import static io.github.odpshadoop.testkit.TestWarehouse.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.aliyun.odps.Column;
import com.aliyun.odps.OdpsType;
import com.aliyun.odps.mapred.RunningJob;
import com.aliyun.odps.pipeline.Pipeline;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.odpshadoop.hadoop.OdpsJobs;
import io.github.odpshadoop.it.behaviour.script.ScriptedJob;
import io.github.odpshadoop.it.behaviour.script.Scripts;
import io.github.odpshadoop.it.behaviour.script.Tasks;
import io.github.odpshadoop.it.support.Command;
import io.github.odpshadoop.it.support.Console;
import io.github.odpshadoop.it.support.Jars;
import io.github.odpshadoop.testkit.Engine;
import io.github.odpshadoop.testkit.OdpsTest;
import io.github.odpshadoop.testkit.TestWarehouse;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.SimpleDateFormat;
import java.util.Collections;
import java.util.Date;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On MaxCompute each instance is a process, so none may notice that here it shares a JVM. */
class SharedJvmIT {
  private static final String PROCESSES = "odps.hadoop.process.per.instance";

  /** Gives the common pool threads even where a JVM sees one core. */
  private static final String THREADS = "-Djava.util.concurrent.ForkJoinPool.common.parallelism=3";

  @Nested
  @OdpsTest
  class Local extends Cases {
    @ParameterizedTest
    @EnumSource
    void leavesNoTraceForOtherInstancesOrTheDriver(Trace trace) throws Exception {
      assertPrivate(trace);
    }

    @ParameterizedTest
    @ValueSource(strings = {"thread-local", "hook", "timer", "unknown"})
    void needsOnlyTheHeapOfOneInstance(String pin) throws Exception {
      assertRunsInASmallHeap(pin);
    }

    @Test
    void unloadsTheClassesOfEndedInstances() throws Exception {
      assertUnloadsClasses();
    }

    @Test
    void takesRowsFromThreadsThatNoGuardHasSeen() throws Exception {
      assertTakesRowsFromHiddenThreads();
    }

    @Test
    void runsAnOrdinaryJobInTheDriversJvm() throws Exception {
      String absolute = directory.toString();
      partitions(2);

      mappers()
          .mapSetup(
              context -> {
                if (context.getJobConf().getBoolean("never", false)) {
                  new Thread(() -> {}).start();
                }
                StreamSupport.stream(List.of(System.getProperty("user.dir")).spliterator(), false)
                    .forEach(System.out::println);
                ThreadLocal.withInitial(() -> new File(absolute, "x").exists()).get();
                write(context, "" + ProcessHandle.current().pid());
              })
          .run();

      assertThat(warehouse.rows("out"))
          .hasSize(2)
          .containsOnly(List.of("" + ProcessHandle.current().pid()));
    }

    /** The first driver has room for one instance, and the second for none. */
    @ParameterizedTest
    @ValueSource(strings = {"-Xmx320m", "-Xmx128m"})
    void givesInstancesTheHeapThatTheyDeclare(String driversHeap) throws Exception {
      runHabit("large", 2, "set odps.stage.mapper.jvm.mem=256;", driversHeap);

      warehouse.assertRows("out", row("done"), row("done"));
    }

    @Test
    void sharesADriverWhoseHeapIsTheDeclaredOne() throws Exception {
      runHabit(
          "pid",
          2,
          "set odps.stage.mapper.jvm.mem=256; set mapreduce.local.map.tasks.maximum=1;",
          "-Xmx256m");

      List<List<Object>> pids = warehouse.rows("out");
      assertThat(pids).hasSize(2).containsOnly(pids.get(0));
    }

    @Test
    void namesTheSettingThatGivesAnInstanceMoreHeap() throws Exception {
      partitions(1);

      String failure =
          mappers()
              .set("odps.stage.mapper.jvm.mem", 64)
              .mapSetup(context -> write(context, "" + new long[Integer.MAX_VALUE - 8].length))
              .failure();

      assertThat(failure).contains("OutOfMemoryError", "odps.stage.mapper.jvm.mem");
    }

    @Test
    void runsNoMoreTasksAtOnceThanTheJobAllows() throws Exception {
      String lock = directory.resolve("lock").toString();
      partitions(4);

      mappers()
          .mapSetup(
              context -> {
                Files.createFile(Path.of(lock));
                Tasks.sleep(200);
                Files.delete(Path.of(lock));
                write(context, "alone");
              })
          .run();

      assertThat(warehouse.rows("out")).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void leavesNothingRunningAfterATimeout(boolean inProcess) throws Exception {
      String pid = directory.resolve("pid").toString();
      partitions(1);

      String failure =
          mappers()
              .set(PROCESSES, inProcess)
              // The time also runs while a new JVM loads the job's classes.
              .set("odps.function.timeout", 10)
              .mapSetup(context -> spin(pid))
              .failure();

      assertThat(failure).contains("timed out", "SharedJvmIT.spin(");
      assertThat(Thread.getAllStackTraces().values().stream().flatMap(Stream::of))
          .noneMatch(frame -> frame.getMethodName().equals("spin"));
      assertThat(ProcessHandle.of(Long.parseLong(Files.readString(Path.of(pid)))).isPresent())
          .isEqualTo(!inProcess);
    }

    @Test
    void leavesNoProgramThatAnInstanceHasStarted() throws Exception {
      partitions(1);

      mappers()
          .mapSetup(context -> write(context, "" + new ProcessBuilder("sleep", "60").start().pid()))
          .run();

      // An orphan that nobody reaps stays listed, but has no command any more.
      long pid = Long.parseLong((String) warehouse.rows("out").get(0).get(0));
      assertThat(ProcessHandle.of(pid).flatMap(sleep -> sleep.info().command())).isEmpty();
    }

    @Test
    void keepsTheDriversOutputOpen() throws Exception {
      assertThat(runHabit("close", 1, "", "").err())
          .contains("from the mapper", "default.out: 1 row");
    }

    @Test
    void showsLibrariesTheZoneThatTheDriverHasSet() throws Exception {
      partitions(1);
      TimeZone before = TimeZone.getDefault();
      TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
      try {
        mappers().mapSetup(context -> write(context, System.getProperty("user.timezone"))).run();
      } finally {
        TimeZone.setDefault(before);
      }

      warehouse.assertRows("out", row("Asia/Kathmandu"));
    }

    @Test
    void namesTheStatusOfAProcessThatDies() throws Exception {
      partitions(1);

      String failure =
          mappers()
              .set(PROCESSES, true)
              .mapSetup(
                  context -> {
                    new ProcessBuilder("sh", "-c", "kill -9 " + ProcessHandle.current().pid())
                        .start();
                    Tasks.sleep(Long.MAX_VALUE);
                  })
              .failure();

      assertThat(failure).contains("M1_000000", "status 137");
    }
  }

  @Nested
  @Tag("yarn")
  @OdpsTest(Engine.YARN)
  class Yarn extends Cases {
    @BeforeEach
    void keepTasksOutOfTheMaster() {
      warehouse.set("mapreduce.job.ubertask.maxmaps", "0");
    }

    @Tag("long")
    @Test
    void leavesNoTraceInTheMaster() throws Exception {
      warehouse.set("mapreduce.job.ubertask.maxmaps", "9");
      assertPrivate(Trace.WORKING_DIRECTORY);
    }

    @Test
    @Tag("smoke")
    void keepsItsWorkingDirectoryToItself() throws Exception {
      assertPrivate(Trace.WORKING_DIRECTORY);
    }

    @Tag("long")
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "WORKING_DIRECTORY")
    void leavesNoTraceForOtherInstances(Trace trace) throws Exception {
      assertPrivate(trace);
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(strings = {"thread-local", "hook", "timer", "unknown"})
    void needsOnlyTheHeapOfOneInstance(String pin) throws Exception {
      assertRunsInASmallHeap(pin);
    }

    @Test
    @Tag("long")
    void unloadsTheClassesOfEndedInstances() throws Exception {
      assertUnloadsClasses();
    }

    @Test
    @Tag("long")
    void takesRowsFromThreadsThatNoGuardHasSeen() throws Exception {
      warehouse.set("mapreduce.map.maxattempts", "2");
      assertTakesRowsFromHiddenThreads();
    }

    @Test
    @Tag("long")
    void keepsTheInstancesOfAnUberJobApart() throws Exception {
      warehouse.set("mapreduce.job.ubertask.enable", "true");
      warehouse.set("mapreduce.job.ubertask.maxmaps", "9");
      assertPrivate(Trace.WORKING_DIRECTORY);
    }

    /** A site's final value replaces the job's in the same way. */
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "ISO-8859-1"})
    @Tag("smoke")
    void keepsTheZoneAndTheCharsetWhenTheJvmsFlagsAreReplaced(String charset) throws Exception {
      partitions(1);
      Job job =
          OdpsJobs.toHadoopJob(
              mappers()
                  .set("odps.sql.timezone", "Asia/Shanghai")
                  .mapSetup(
                      context -> write(context, hourOfEpoch() + " " + Charset.defaultCharset()))
                  .conf());
      job.getConfiguration()
          .set("mapreduce.map.java.opts", "-Duser.timezone=UTC -Dfile.encoding=" + charset);

      job.submit();
      while (warehouse.rows("out").isEmpty() && !job.isComplete()) {
        Thread.sleep(100);
      }

      warehouse.assertRows("out", row("08 UTF-8"));
    }
  }

  private static String hourOfEpoch() {
    return new SimpleDateFormat("HH", Locale.ROOT).format(new Date(0));
  }

  @SuppressWarnings("EmptyCatch")
  private static void spin(String pidFile) throws IOException {
    Files.writeString(Path.of(pidFile), "" + ProcessHandle.current().pid());
    for (long turns = 1; turns != 0; ) {
      try {
        turns |= Long.reverse(turns);
      } catch (RuntimeException e) {
        // As a job that skips bad rows does.
      }
    }
  }

  private static LongStream parallelByReflection(LongStream numbers) {
    try {
      return (LongStream) LongStream.class.getMethod("parallel").invoke(numbers);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static void unchecked(Tasks.Action action) {
    try {
      action.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  abstract static class Cases {
    TestWarehouse warehouse;
    Path directory;

    @BeforeEach
    void createTables(TestWarehouse kit, @TempDir Path temporary) {
      warehouse = kit;
      directory = temporary;
      warehouse.createTable("t", "n:bigint", "p:bigint");
      warehouse.createTable("out", "text:string");
    }

    /** Each has a mapper of its own. On YARN they share a container. */
    void partitions(int count) {
      IntStream.range(0, count).forEach(p -> warehouse.insert("t/p=" + p, row(p)));
    }

    static ScriptedJob mappers() {
      return job().from("t").to("out").set("mapreduce.local.map.tasks.maximum", 1);
    }

    Command.Result runHabit(String habit, int partitions, String settings, String flags)
        throws Exception {
      partitions(partitions);
      String classPath =
          Jars.classPath(
              Stream.of(Habits.class, ObjectMapper.class, JsonFactory.class, JsonInclude.class)
                  .map(Jars::locationOf)
                  .toList());
      return Console.execute(
              warehouse,
              directory,
              "%s jar %s -classpath %s %s %s;"
                  .formatted(settings, flags, classPath, Habits.class.getName(), habit))
          .succeeded();
    }

    void assertPrivate(Trace trace) throws Exception {
      partitions(2);

      mappers().mapSetup(context -> write(context, trace.leave())).run();

      warehouse.assertRows("out", row("false true"), row("false true"));
      assertThat(Trace.isAnyVisible()).isFalse();
      assertThat(Path.of("scratch.txt")).doesNotExist();
    }

    void assertRunsInASmallHeap(String pin) throws Exception {
      runHabit(
          pin,
          16,
          warehouse.environment().isLocal() ? "" : "set odps.stage.mapper.jvm.mem=256;",
          "-Xmx256m");

      assertThat(warehouse.rows("out")).hasSize(16).containsOnly(List.of("done"));
    }

    void assertUnloadsClasses() throws Exception {
      runHabit("jackson", 60, "", "");

      IntSummaryStatistics loaded =
          warehouse.rows("out").stream()
              .mapToInt(row -> Integer.parseInt((String) row.get(0)))
              .summaryStatistics();
      // Each instance loads some 500 classes.
      assertThat(loaded.getCount()).isEqualTo(60);
      assertThat(loaded.getMax() - loaded.getMin()).isLessThan(20 * 500);
    }

    void assertTakesRowsFromHiddenThreads() throws Exception {
      partitions(1);
      warehouse.createTable("numbers", "n:bigint");

      job()
          .from("t")
          .to("numbers")
          .mapSetup(
              context ->
                  parallelByReflection(LongStream.range(0, 200_000))
                      .forEach(n -> unchecked(() -> write(context, n))))
          .run();

      assertThat(
              warehouse.rows("numbers").stream()
                  .mapToLong(row -> (Long) row.get(0))
                  .sorted()
                  .toArray())
          .isEqualTo(LongStream.range(0, 200_000).toArray());
    }

    @Test
    void goesOnAfterAMapperThatNeverShutsDownItsPool() throws Exception {
      runHabit("pool", 2, "", "");

      warehouse.assertRows("out", row("done"), row("done"));
    }

    @Test
    void hidesTheDriversPropertiesAndVariables() throws Exception {
      runHabit("environment", 1, "", "-Ddrivers=7");

      warehouse.assertRows("out", row("unset -1 null 1"));
    }

    @Test
    void hidesTheDriversDirectory() throws Exception {
      Files.createFile(directory.resolve("drivers.txt"));

      runHabit("file", 1, "", "");

      warehouse.assertRows("out", row("false"));
    }

    @Test
    void givesTasksTheJobsZoneAndJvmPropertiesAndTheirOwnSystemLoader() throws Exception {
      partitions(1);

      mappers()
          .set("odps.sql.timezone", "CTT")
          .set("mapreduce.map.java.opts", "-Dgreeting='hello there'")
          .mapSetup(
              context ->
                  write(
                      context,
                      String.join(
                          " ",
                          hourOfEpoch(),
                          System.getProperty("greeting"),
                          ""
                              + Objects.equals(
                                  ClassLoader.getSystemClassLoader(),
                                  Trace.class.getClassLoader()))))
          .run();

      warehouse.assertRows("out", row("08 hello there true"));
    }

    @Test
    void takesEveryRowPairAndCountFromParallelStreams() throws Exception {
      warehouse.createTable("wide", "a:string,b:decimal(9,2),c:bigint,d:decimal(9,2)");
      warehouse.insertAll("wide", Collections.nCopies(200, row("a", 1.5, 7, 2.5)));
      warehouse.createTable("sums", "k:string,n:bigint");

      RunningJob job =
          job()
              .from("wide")
              .to("sums")
              .shuffle("k:string", "n:bigint")
              .set("mapreduce.map.java.opts", warehouse.environment().isLocal() ? "" : THREADS)
              .with(conf -> conf.setInnerOutputEnable(true))
              .with(conf -> conf.setCombinerCacheItems(1000))
              .map(
                  (row, context) ->
                      IntStream.range(0, 400)
                          .parallel()
                          .forEach(
                              i ->
                                  unchecked(
                                      () -> {
                                        emit(context, row.get(3 - i % 4).toString(), 1);
                                        write(context, "row", 1);
                                        context.getCounter("g", "n").increment(1);
                                      })))
              .combine((key, values, context) -> emit(context, key.get(0), sum(values)))
              .reduce((key, values, context) -> write(context, key.get(0), sum(values)))
              .run();

      List<List<Object>> rows = warehouse.rows("sums");
      assertThat(rows.stream().filter(row -> !row.equals(List.of("row", 1L))))
          .containsExactlyInAnyOrder(
              List.of("a", 20_000L),
              List.of("1.5", 20_000L),
              List.of("7", 20_000L),
              List.of("2.5", 20_000L));
      assertThat(rows).hasSize(80_004);
      assertThat(job.getCounters().findCounter("g", "n").getValue()).isEqualTo(80_000);
    }

    @Test
    void takesOnlyWholeRowsFromAThreadThatOutlastsItsInstance() throws Exception {
      partitions(3);

      mappers()
          .mapSetup(
              context -> {
                new Thread(
                        () ->
                            Stream.generate(() -> "late")
                                .forEach(text -> unchecked(() -> write(context, text))))
                    .start();
                Tasks.sleep(20);
                write(context, "own");
              })
          .run();

      assertThat(warehouse.rows("out").stream().filter(row -> !row.equals(List.of("late"))))
          .containsExactlyElementsOf(Collections.nCopies(3, List.of("own")));
    }

    @Test
    void givesEachInstanceAProcessIfTheJobSaysSo() throws Exception {
      partitions(2);
      warehouse.addResource("word", "resource");
      warehouse.useResources("word");

      mappers()
          .set(PROCESSES, true)
          .mapSetup(
              context -> {
                write(context, "" + ProcessHandle.current().pid());
                write(context, Tasks.text(context.readResourceFileAsStream("word")));
              })
          .run();

      assertThat(warehouse.rows("out").stream().distinct())
          .hasSize(3)
          .contains(List.of("resource"))
          .doesNotContain(List.of("" + ProcessHandle.current().pid()));
    }

    /** Rows, pairs and counts from before that call must not count twice. */
    @Test
    @Tag("smoke")
    void countsEverythingOnceIfAnInstanceNeedsAProcessHalfWayThrough() throws Exception {
      warehouse.insertAll("t/p=0", LongStream.range(0, 30_000).mapToObj(n -> row(n)).toList());
      warehouse.createTable("numbers", "n:bigint");
      Column[] number = {new Column("n", OdpsType.BIGINT)};

      RunningJob job =
          job()
              .from("t")
              .to("numbers")
              .pipeline(
                  Pipeline.builder()
                      .addMapper(Scripts.ScriptedMapper.class)
                      .setOutputKeySchema(number)
                      .setOutputValueSchema(number)
                      .addReducer(Scripts.FirstReducer.class)
                      .setOutputKeySchema(number)
                      .setOutputValueSchema(number)
                      .addReducer(Scripts.SecondReducer.class))
              .set("odps.hadoop.sort.buffer.bytes", 1 << 16)
              .set("odps.hadoop.block.bytes", 1 << 10)
              .map((row, context) -> emit(context, pass(row.getBigint(0), context), 0))
              .reduce(
                  (key, values, context) ->
                      emit(context, pass(key.getBigint(0), context) + sum(values), 0))
              .reduce(
                  Scripts.SecondReducer.class,
                  (key, values, context) -> {
                    for (Object unused : Tasks.drain(values)) {
                      write(context, pass(key.getBigint(0), context));
                    }
                  })
              .run();

      assertThat(warehouse.rows("numbers").stream().mapToLong(row -> (Long) row.get(0)).toArray())
          .isEqualTo(LongStream.range(0, 30_000).toArray());
      assertThat(job.getCounters().findCounter("g", "n").getValue()).isEqualTo(90_000);
    }

    private static long pass(long number, com.aliyun.odps.mapred.TaskContext context) {
      context.getCounter("g", "n").increment(1);
      if (number == 20_000) {
        TimeZone.setDefault(TimeZone.getDefault());
      }
      return number;
    }
  }
}
