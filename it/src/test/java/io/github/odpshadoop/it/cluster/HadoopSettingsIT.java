package io.github.odpshadoop.it.cluster;

import static io.github.odpshadoop.it.behaviour.script.ScriptedJob.job;
import static io.github.odpshadoop.it.behaviour.script.Tasks.emit;
import static io.github.odpshadoop.it.behaviour.script.Tasks.sum;
import static io.github.odpshadoop.it.behaviour.script.Tasks.write;
import static io.github.odpshadoop.testkit.TestWarehouse.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.mapred.JobClient;
import io.github.odpshadoop.it.behaviour.script.ScriptedJob;
import io.github.odpshadoop.testkit.OdpsTest;
import io.github.odpshadoop.testkit.TestWarehouse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Settings of Hadoop that a job carries, and that cannot do what they say. */
@OdpsTest
class HadoopSettingsIT {
  @BeforeEach
  void createTable(TestWarehouse warehouse) {
    warehouse.createTable("out", "text:string");
  }

  private static ScriptedJob writing() {
    return job().to("out").mapSetup(context -> write(context, "row"));
  }

  @Test
  void namesTheReplacementOfTheJobTrackersScheduler(TestWarehouse warehouse) throws Exception {
    try (Printed printed = new Printed()) {
      writing()
          .set("mapred.jobtracker.taskScheduler", "org.apache.hadoop.mapred.FairScheduler")
          .run();

      assertThat(printed.text()).contains("yarn.resourcemanager.scheduler.class");
    }
    warehouse.assertRows("out", row("row"));
  }

  @Test
  void refusesAJobThatChoosesAnotherEngine() {
    assertThatThrownBy(
            () -> JobClient.submitJob(writing().set("mapreduce.framework.name", "yarn").conf()))
        .isInstanceOf(OdpsException.class)
        .hasMessageContaining("mapreduce.framework.name");
  }

  @Test
  void keepsHadoopsCombinerAwayFromTheShuffle(TestWarehouse warehouse) throws Exception {
    warehouse.insert("out", row("a"), row("a"));

    job()
        .from("out")
        .to("out")
        .shuffle("k:string", "v:bigint")
        .set("mapreduce.job.combine.class", "com.example.Absent")
        .set("mapred.combiner.class", "com.example.Absent")
        .map((row, context) -> emit(context, row.get(0), 1))
        .reduce((key, values, context) -> write(context, key.get(0) + "=" + sum(values)))
        .run();

    warehouse.assertRows("out", row("a=2"));
  }
}
