package io.github.odpshadoop.examples;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.mapred.conf.JobConf;

/** Sorts a whole table of pairs of numbers, by sending every row to one reducer. */
public final class Sort {
  private Sort() {}

  public static void main(String[] args) throws OdpsException {
    Drivers.checkUsage(args.length == 2, "Sort <in_table> <out_table>");
    JobConf job = SecondarySort.groupingBy("i1", "i2");
    job.setNumReduceTasks(1);
    Drivers.run(job, args[0], args[1]);
  }
}
