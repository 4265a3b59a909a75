package io.github.odpshadoop.examples.adapter;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.ReducerBase;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.utils.InputUtils;
import com.aliyun.odps.mapred.utils.OutputUtils;
import com.aliyun.odps.mapred.utils.SchemaUtils;
import io.github.odpshadoop.hadoop.graph.JobGraph;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;

/**
 * A base job, and then three jobs at once on its output. It takes the complete rows of {@code
 * raw_visits (page, visitor, country)} to {@code visits}, and counts the values of each column in a
 * partition of {@code visit_counts (value, visits) partitioned by (dimension)}.
 */
public final class ParallelCounts {
  private ParallelCounts() {}

  public static void main(String[] args) throws Exception {
    JobGraph graph = new JobGraph();
    graph.add("clean", clean());
    for (String column : Arrays.asList("page", "visitor", "country")) {
      graph.add(column, countBy(column)).queue("reports." + column);
    }
    graph.run().requireSuccess();
  }

  private static JobConf clean() {
    JobConf job = new JobConf();
    job.setMapperClass(CompleteRows.class);
    job.setNumReduceTasks(0);
    InputUtils.addTable(TableInfo.builder().tableName("raw_visits").build(), job);
    OutputUtils.addTable(TableInfo.builder().tableName("visits").build(), job);
    return job;
  }

  private static JobConf countBy(String column) {
    JobConf job = new JobConf();
    job.setMapperClass(Values.class);
    job.setReducerClass(Count.class);
    job.setMapOutputKeySchema(SchemaUtils.fromString("value:string"));
    job.setMapOutputValueSchema(SchemaUtils.fromString("value:string"));
    InputUtils.addTable(
        TableInfo.builder().tableName("visits").cols(new String[] {column}).build(), job);
    OutputUtils.addTable(
        TableInfo.builder().tableName("visit_counts").partSpec("dimension=" + column).build(), job);
    return job;
  }

  /** Drops the rows that have a NULL. */
  public static class CompleteRows extends MapperBase {
    @Override
    public void map(long recordNumber, Record record, TaskContext context) throws IOException {
      if (!Arrays.asList(record.toArray()).contains(null)) {
        context.write(record);
      }
    }
  }

  /** Groups the rows by their one column. */
  public static class Values extends MapperBase {
    @Override
    public void map(long recordNumber, Record record, TaskContext context) throws IOException {
      context.write(record, record);
    }
  }

  /** Writes each value with the size of its group. */
  public static class Count extends ReducerBase {
    @Override
    public void reduce(Record value, Iterator<Record> rows, TaskContext context)
        throws IOException {
      Record result = context.createOutputRecord();
      result.set(0, value.get(0));
      long count = 0;
      for (; rows.hasNext(); rows.next()) {
        count++;
      }
      result.set(1, count);
      context.write(result);
    }
  }
}
