package io.github.odpshadoop.examples;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.ReducerBase;
import com.aliyun.odps.mapred.conf.JobConf;
import java.io.IOException;
import java.util.Iterator;

/** Keeps one pair of numbers for each distinct key, each distinct value or each distinct pair. */
public final class Unique {
  private Unique() {}

  /** Writes the first pair of a group, and leaves the others unread. */
  public static class FirstReducer extends ReducerBase {
    @Override
    public void reduce(Record key, Iterator<Record> values, TaskContext context)
        throws IOException {
      Record result = context.createOutputRecord();
      result.set(key.toArray());
      context.write(result);
    }
  }

  public static void main(String[] args) throws OdpsException {
    String mode = args.length == 3 ? args[2] : "all";
    Drivers.checkUsage(
        (args.length == 2 || args.length == 3) && mode.matches("key|value|all"),
        "Unique <in_table> <out_table> [key|value|all]");
    JobConf job;
    if (mode.equals("key")) {
      job = SecondarySort.groupingBy("i1");
    } else if (mode.equals("value")) {
      job = SecondarySort.groupingBy("i2");
      job.setOutputKeySortColumns(new String[] {"i2", "i1"});
    } else {
      job = SecondarySort.groupingBy("i1", "i2");
    }
    job.setReducerClass(FirstReducer.class);
    Drivers.run(job, args[0], args[1]);
  }
}
