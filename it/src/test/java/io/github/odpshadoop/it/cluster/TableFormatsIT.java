package io.github.odpshadoop.it.cluster;

import static io.github.odpshadoop.testkit.TestWarehouse.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.TableInfo;
import io.github.odpshadoop.examples.adapter.NewApiWordCount;
import io.github.odpshadoop.examples.adapter.OldApiGrep;
import io.github.odpshadoop.hadoop.OdpsJobs;
import io.github.odpshadoop.hadoop.mapreduce.TableInputFormat;
import io.github.odpshadoop.hadoop.mapreduce.TableOutputFormat;
import io.github.odpshadoop.testkit.OdpsTest;
import io.github.odpshadoop.testkit.TestWarehouse;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@OdpsTest
class TableFormatsIT {
  private TestWarehouse warehouse;

  /** Writes the first column and its partition, and fails on the word "poison". */
  static class Origins extends Mapper<TableInfo, Record, NullWritable, Record> {
    @Override
    protected void map(TableInfo table, Record row, Context context)
        throws IOException, InterruptedException {
      if (row.get(0).equals("poison")) {
        throw new IOException("poisoned");
      }
      Record origin = TableOutputFormat.createRecord(context);
      origin.set(new Object[] {row.get(0), table.getPartSpec().get("day")});
      context.write(NullWritable.get(), origin);
    }
  }

  @BeforeEach
  void createTables(TestWarehouse given) {
    warehouse = given;
    warehouse.set("mapreduce.client.completion.pollinterval", "20");
    warehouse.set("mapreduce.client.progressmonitor.pollinterval", "20");
    warehouse.createTable("words", "language:string,word:string", "day:string");
    warehouse.insert("words/day=1", row("en", "hello"), row("sv", "hej"));
    warehouse.insert("words/day=2", row("en", "bye"));
    warehouse.createTable("pairs", "first:string,second:string");
    warehouse.insert("pairs", row("old", "row"));
  }

  private static Job origins(String output, boolean overwrite) throws Exception {
    Job job = Job.getInstance(OdpsJobs.hadoopConfiguration());
    TableInputFormat.addInput(
        job, TableInfo.builder().tableName("words").cols(new String[] {"word"}).build());
    TableOutputFormat.setOutput(job, TableInfo.builder().tableName(output).build(), overwrite);
    job.setMapperClass(Origins.class);
    job.setNumReduceTasks(0);
    return job;
  }

  @Test
  void runsTheExamplesOfBothApis() {
    warehouse.createTable("counts", "word:string,total:bigint");

    warehouse.run(OldApiGrep.class, "words", "pairs", "^e");
    warehouse.run(NewApiWordCount.class, "pairs", "counts");

    warehouse.assertRows("counts", row("en", 2), row("hello", 1), row("bye", 1));
  }

  @Test
  void appendsChosenColumnsFromSplitsOfAnySize() throws Exception {
    Job job = origins("pairs", false);
    FileInputFormat.setMaxInputSplitSize(job, 50);

    assertThat(job.waitForCompletion(false)).isTrue();

    warehouse.assertRows(
        "pairs", row("old", "row"), row("hello", "1"), row("hej", "1"), row("bye", "2"));
  }

  @Test
  void leavesTheTableAsItWasIfATaskFails() throws Exception {
    warehouse.insert("words/day=2", row("en", "poison"));

    assertThat(origins("pairs", true).waitForCompletion(false)).isFalse();

    warehouse.assertRows("pairs", row("old", "row"));
  }

  @Test
  void refusesAMissingTableAtSubmission() throws Exception {
    assertThatThrownBy(origins("absent", true)::submit)
        .hasMessageContaining("Table default.absent does not exist");
  }
}
