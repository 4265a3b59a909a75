package io.github.odpshadoop.bench.hand;

import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Prints the number of rows. */
public final class Count {
  private Count() {}

  static final class Nothing extends Mapper<NullWritable, Writable, NullWritable, NullWritable> {
    @Override
    protected void map(NullWritable none, Writable row, Context context) {
      // Hadoop counts the rows.
    }
  }

  public static void main(String[] args) throws Exception {
    HandJob port = new HandJob(args).map(Nothing.class, NullWritable.class, NullWritable.class);
    port.run();
    System.out.println(
        port.job.getCounters().findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue());
  }
}
