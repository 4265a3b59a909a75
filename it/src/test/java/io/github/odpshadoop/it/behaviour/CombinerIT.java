package io.github.odpshadoop.it.behaviour;

import static io.github.odpshadoop.it.behaviour.script.ScriptedJob.job;
import static io.github.odpshadoop.it.behaviour.script.Tasks.drain;
import static io.github.odpshadoop.it.behaviour.script.Tasks.emit;
import static io.github.odpshadoop.it.behaviour.script.Tasks.write;
import static io.github.odpshadoop.testkit.TestWarehouse.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.ReducerBase;
import com.aliyun.odps.mapred.conf.JobConf.SortOrder;
import io.github.odpshadoop.it.behaviour.script.ScriptedJob;
import io.github.odpshadoop.it.behaviour.script.Scripts.Combiner;
import io.github.odpshadoop.it.behaviour.script.Tasks;
import io.github.odpshadoop.testkit.OdpsTest;
import io.github.odpshadoop.testkit.TestWarehouse;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@OdpsTest
class CombinerIT {
  /** Emits the keys 0 to {@code keys - 1} in turn, each with the value 100, and sums by key. */
  private static ScriptedJob summing(TestWarehouse warehouse, int pairs, int keys) {
    warehouse.createTable("out", "k:bigint,total:bigint");
    return job()
        .to("out")
        .shuffle("k:bigint", "v:bigint")
        .mapCleanup(
            context -> {
              for (int i = 0; i < pairs; i++) {
                emit(context, i % keys, 100);
              }
            })
        .reduce((key, values, context) -> write(context, key.get(0), Tasks.sum(values)));
  }

  @ParameterizedTest
  @CsvSource({
    "odps.mapred.combiner.cache.items, 1",
    "odps.mapred.combiner.cache.items, 7",
    "odps.hadoop.sort.buffer.bytes, 2048",
    "odps.stage.reducer.num, 2"
  })
  void passesEveryPairThroughTheCombinerExactlyOnce(
      String setting, int value, TestWarehouse warehouse) throws Exception {
    // Counting is wrong both if a pair is left out and if output is combined again.
    summing(warehouse, 3000, 3)
        .set(setting, value)
        .combine((key, values, context) -> emit(context, key.get(0), drain(values).size()))
        .run();

    warehouse.assertRows("out", row(0, 1000), row(1, 1000), row(2, 1000));
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "9, 1", "10, 2", "25, 3"})
  void makesANewCombinerForEachBatchAndOneAfterTheMappersCleanup(
      int pairs, int batches, TestWarehouse warehouse) throws Exception {
    summing(warehouse, pairs, 2)
        .with(job -> job.setCombinerCacheItems(10))
        .with(job -> job.setCombinerClass(CountsItsLives.class))
        .run();

    warehouse.assertRows("out", row(1, batches));
  }

  static final class CountsItsLives extends ReducerBase {
    private long setups;

    @Override
    public void setup(TaskContext context) {
      setups++;
    }

    @Override
    public void cleanup(TaskContext context) throws IOException {
      emit(context, setups, 1);
    }
  }

  @Test
  void partitionsAndSortsWhatTheCombinerWrites(TestWarehouse warehouse) throws Exception {
    summing(warehouse, 60, 6)
        .reducers(4)
        .combine(
            (key, values, context) -> {
              emit(context, -key.getBigint(0) % 2, Tasks.sum(values));
              emit(context, 9, 1);
            })
        .with(job -> job.setCombinerCacheItems(60))
        .run();

    warehouse.assertRows("out", row(0, 3000), row(-1, 3000), row(9, 6));
  }

  @Test
  void sortsAndGroupsABatchAsForAReducer(TestWarehouse warehouse) throws Exception {
    warehouse.createTable("t", "a:string,b:bigint,v:string");
    warehouse.insert("t", row("x", 1, "p"), row("y", 5, "q"), row("x", 3, "r"), row("x", 2, "s"));

    job()
        .from("t")
        .to("t")
        .shuffle("a:string,b:bigint", "v:string")
        .groupBy("a")
        .with(job -> job.setOutputKeySortOrder(new SortOrder[] {SortOrder.DESC, SortOrder.DESC}))
        .combine(
            (key, values, context) -> {
              String seen = context.getTaskID() + " " + drain(values);
              emit(context, key.get(0), key.get(1), seen);
            })
        .run();

    warehouse.assertRowsInOrder(
        "t", row("y", 5, "M1_000000 [q]"), row("x", 1, "M1_000000 [r, s, p]"));
  }

  @Test
  void letsTheCombinerWriteTheRecordsThatItIsGiven(TestWarehouse warehouse) throws Exception {
    summing(warehouse, 10, 2)
        .combine(
            (key, values, context) -> {
              while (values.hasNext()) {
                Record value = values.next();
                value.set(0, value.getBigint(0) + 1);
                context.write(key, value);
              }
            })
        .run();

    warehouse.assertRows("out", row(0, 505), row(1, 505));
  }

  @Test
  void sumsRightlyWithTheOptimizedCombiner(TestWarehouse warehouse) throws Exception {
    summing(warehouse, 5000, 2)
        .with(job -> job.setCombinerOptimizeEnable(true))
        .combine((key, values, context) -> emit(context, key.get(0), Tasks.sum(values)))
        .run();

    warehouse.assertRows("out", row(0, 250_000), row(1, 250_000));
  }

  @Test
  void refusesARowFromTheCombiner(TestWarehouse warehouse) throws Exception {
    ScriptedJob job =
        summing(warehouse, 1, 1)
            .combine((key, values, context) -> {})
            .cleanup(Combiner.class, context -> write(context, 1, 1));

    assertThat(job.failure()).contains("ODPS-0720502");
  }
}
