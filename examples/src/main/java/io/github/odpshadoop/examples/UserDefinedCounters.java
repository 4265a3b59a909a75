package io.github.odpshadoop.examples;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.mapred.conf.JobConf;
import java.io.IOException;

/** A word count that also counts its own tasks. */
public final class UserDefinedCounters {
  private UserDefinedCounters() {}

  enum MyCounter {
    TOTAL_TASKS,
    MAP_TASKS,
    REDUCE_TASKS
  }

  /** Counts each map task. */
  public static class CountedMapper extends WordCount.WordMapper {
    @Override
    public void setup(TaskContext context) throws IOException {
      super.setup(context);
      context.getCounter(MyCounter.MAP_TASKS).increment(1);
      context.getCounter(MyCounter.TOTAL_TASKS).increment(1);
    }
  }

  /** Counts each reduce task. */
  public static class CountedReducer extends WordCount.SumReducer {
    @Override
    public void setup(TaskContext context) throws IOException {
      super.setup(context);
      context.getCounter(MyCounter.REDUCE_TASKS).increment(1);
      context.getCounter(MyCounter.TOTAL_TASKS).increment(1);
    }
  }

  public static void main(String[] args) throws OdpsException {
    Drivers.checkUsage(args.length == 2, "UserDefinedCounters <in_table> <out_table>");
    JobConf job = WordCount.newJob();
    job.setMapperClass(CountedMapper.class);
    job.setReducerClass(CountedReducer.class);
    Drivers.run(job, args[0], args[1]);
    System.exit(0);
  }
}
