package io.github.odpshadoop.examples;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.Mapper;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.conf.JobConf;
import java.io.IOException;

/**
 * Runs jobs in a loop until a counter reaches 0. Each reads the last one's output through a table
 * resource, and overwrites it.
 */
public final class MultiJobs {
  private static final String RESOURCE = "multijobs_res_table";
  private static final String GROUP = "multijobs";
  private static final String COUNTER = "value";

  private MultiJobs() {}

  /** Writes the number to count down from. */
  public static class StartMapper extends MapperBase {
    @Override
    public void setup(TaskContext context) throws IOException {
      publish(2, context);
    }
  }

  /** Writes one less than the table holds. */
  public static class DecreaseMapper extends MapperBase {
    @Override
    public void cleanup(TaskContext context) throws IOException {
      publish(context.readResourceTable(RESOURCE).next().getBigint(0) - 1, context);
    }
  }

  private static void publish(long value, Mapper.TaskContext context) throws IOException {
    Record result = context.createOutputRecord();
    result.set(0, value);
    context.write(result);
    context.getCounter(GROUP, COUNTER).setValue(value);
  }

  private static long step(Class<? extends Mapper> mapper, String output) throws OdpsException {
    JobConf job = new JobConf();
    job.setMapperClass(mapper);
    job.setNumReduceTasks(0);
    // An empty input gets exactly one mapper.
    return Drivers.run(job, "mr_empty", output)
        .getCounters()
        .findCounter(GROUP, COUNTER)
        .getValue();
  }

  public static void main(String[] args) throws OdpsException {
    Drivers.checkUsage(args.length == 1, "MultiJobs <table>");
    long value = step(StartMapper.class, args[0]);
    while (value > 0) {
      value = step(DecreaseMapper.class, args[0]);
    }
  }
}
