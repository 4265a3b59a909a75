package io.github.odpshadoop.it.behaviour;

import static io.github.odpshadoop.it.behaviour.script.ScriptedJob.job;
import static io.github.odpshadoop.it.behaviour.script.ScriptedJob.table;
import static io.github.odpshadoop.it.behaviour.script.Tasks.emit;
import static io.github.odpshadoop.testkit.TestWarehouse.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.aliyun.odps.Column;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.utils.SchemaUtils;
import com.aliyun.odps.pipeline.Pipeline;
import io.github.odpshadoop.hadoop.OdpsJobs;
import io.github.odpshadoop.hadoop.progress.JobListener;
import io.github.odpshadoop.it.behaviour.script.ScriptedJob;
import io.github.odpshadoop.it.behaviour.script.Scripts;
import io.github.odpshadoop.it.behaviour.script.Tasks;
import io.github.odpshadoop.testkit.OdpsTest;
import io.github.odpshadoop.testkit.TestWarehouse;
import java.io.Closeable;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A failed task says which record or key it was at. */
@OdpsTest
class FailedRecordIT {
  private static final String PROCESSES = "odps.hadoop.process.per.instance";

  @BeforeEach
  void fill(TestWarehouse warehouse) {
    warehouse.createTable("t", "k:string,n:bigint");
    warehouse.insert("t", row("a", 1), row("b\n", null), row("c", 3));
    warehouse.createTable("out", "k:varchar(1)");
    warehouse.set("mapreduce.map.maxattempts", "1");
    warehouse.set("mapreduce.reduce.maxattempts", "1");
  }

  private static ScriptedJob reading() {
    return job().from("t").to("out");
  }

  private static void requireValue(Object value) {
    if (value == null) {
      throw new IllegalStateException("no value");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void countsFromTheStartOfThePartitionWhereverTheSplitStarts(
      boolean processes, TestWarehouse warehouse) throws Exception {
    warehouse.createTable("wide", "n:bigint,text:string", "ds:string");
    String text = "x".repeat(1_000);
    warehouse.insert("wide/ds=1", row(-1, text));
    // Two files, and the bad row in a split that starts within the second.
    warehouse.insertAll(
        "wide/ds=2", LongStream.rangeClosed(1, 100).mapToObj(n -> row(n, text)).toList());
    warehouse.insertAll(
        "wide/ds=2", LongStream.rangeClosed(101, 1_500).mapToObj(n -> row(n, text)).toList());

    String failure =
        job()
            .from("wide")
            .to("out")
            .set("odps.stage.mapper.split.size", 1)
            .set(PROCESSES, processes)
            .map((row, context) -> requireValue(row.getBigint(0) == 1_234 ? null : row))
            .failure();

    assertThat(failure)
        .startsWith("Task M1_000002 failed at record 1234 of default.wide/ds=2: ")
        .endsWith("\nThe record: n=1234, text='" + "x".repeat(97) + "...'");
  }

  @Test
  void holdsForAMapperThatOverridesRun() throws Exception {
    assertThat(
            job()
                .from(table("t").cols(new String[] {"n", "k"}))
                .to("out")
                .set("odps.mapred.run.interface.enable", true)
                .with(conf -> conf.setMapperClass(OwnLoop.class))
                .failure())
        .contains("failed at record 2 of default.t: ")
        .endsWith("The record: n=NULL, k='b\\n'");
  }

  public static final class OwnLoop extends MapperBase {
    @Override
    public void run(TaskContext context) {
      while (context.nextRecord()) {
        requireValue(context.getCurrentRecord().get("n"));
      }
    }
  }

  @Test
  void blamesNoRecordInSetupOrCleanup() throws Exception {
    for (ScriptedJob job :
        List.of(
            reading().mapSetup(context -> requireValue(null)),
            reading().mapCleanup(context -> requireValue(null)))) {
      assertThat(job.failure())
          .startsWith("Task M1_000000 failed on default.t: ")
          .doesNotContain("record");
    }
    assertThat(
            reading()
                .shuffle("k:string", "n:bigint")
                .reduce((key, values, context) -> {})
                .cleanup(Scripts.FirstReducer.class, context -> requireValue(null))
                .failure())
        .startsWith("Task R2_1_000000 failed: ")
        .doesNotContain("The key");
  }

  @Test
  void namesTheRecordOfAFailedWriteThatUserCodeHasCaught() throws Exception {
    assertThat(
            reading()
                .map(
                    (row, context) ->
                        Tasks.attempt(
                            () -> {
                              context.write(row.isNull(1) ? row : context.createOutputRecord());
                            }))
                .failure())
        .contains("at record 2 of default.t: ", "The record: k='b\\n', n=NULL");
  }

  @Test
  void namesTheCombinersKeyAndNotTheRecordThatFilledItsBatch() throws Exception {
    assertThat(
            reading()
                .shuffle("k:string", "n:bigint")
                .with(conf -> conf.setCombinerCacheItems(3))
                .combine((key, values, context) -> requireValue(values.next().get(0)))
                .failure())
        .startsWith("The combiner of task M1_000000 failed on default.t: ")
        .endsWith("\nThe key: k='b\\n'\nIts current value: n=NULL");
  }

  @Test
  void namesTheRecordAgainOnceACombinerHasReturned() throws Exception {
    assertThat(
            reading()
                .shuffle("k:string", "n:bigint")
                .with(conf -> conf.setCombinerCacheItems(1))
                .combine((key, values, context) -> {})
                .map(
                    (row, context) -> {
                      Tasks.forward(row, context);
                      requireValue(row.get(1));
                    })
                .failure())
        .startsWith("Task M1_000000 failed at record 2 of default.t: ");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void namesTheKeyOfAPipelinesLaterReducer(boolean processes) throws Exception {
    Column[] key = SchemaUtils.fromString("k:string");
    Column[] value = SchemaUtils.fromString("n:bigint");
    String failure =
        reading()
            .set(PROCESSES, processes)
            .pipeline(
                Pipeline.builder()
                    .addMapper(Scripts.ScriptedMapper.class)
                    .setOutputKeySchema(key)
                    .setOutputValueSchema(value)
                    .addReducer(Scripts.FirstReducer.class)
                    .setOutputKeySchema(key)
                    .setOutputValueSchema(value)
                    .addReducer(Scripts.SecondReducer.class))
            .map(Tasks::forward)
            .reduce(
                (k, values, context) ->
                    emit(context, "key " + k.getString(0).trim(), values.next().get(0)))
            .reduce(
                Scripts.SecondReducer.class,
                (k, values, context) -> requireValue(values.next().get(0)))
            .failure();

    assertThat(failure)
        .startsWith("Task R3_2_000000 failed: ")
        .endsWith("\nThe key: k='key b'\nIts current value: n=NULL");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Tag("long")
  void namesTheRecordOnWhichATaskHangs(boolean processes) throws Exception {
    assertThat(
            reading()
                .set(PROCESSES, processes)
                // The time also runs while a new JVM loads the job's classes.
                .set("odps.function.timeout", 10)
                .map((row, context) -> Tasks.sleep(row.isNull(1) ? Long.MAX_VALUE : 0))
                .failure())
        .startsWith("Task M1_000000 timed out at record 2 of default.t: ")
        .endsWith("The record: k='b\\n', n=NULL");
  }

  @Test
  @Tag(Tags.LOCAL_ONLY)
  void tellsTheCallerOfAJobThatHadoopsApiHasSubmitted() throws Exception {
    List<String> heard = new CopyOnWriteArrayList<>();
    try (Closeable unused = JobListener.use(heard::add)) {
      ScriptedJob job = reading().map((row, context) -> requireValue(row.get(1)));
      assertThat(OdpsJobs.toHadoopJob(job.conf()).waitForCompletion(false)).isFalse();
    }
    assertThat(heard).singleElement().asString().contains("record 2", "no value", "k='b\\n'");
  }
}
