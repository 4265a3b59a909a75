package io.github.odpshadoop.examples;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.conf.JobConf;
import java.io.IOException;

/** A job without reducers, whose mapper writes to the table in the phases that it is told to. */
public final class MapOnly {
  private static final String PHASE_PREFIX = "maponly.write.in.";

  private MapOnly() {}

  /** Writes (first column, 1) for a row, and (name of the phase, 1) in setup and cleanup. */
  public static class PhaseMapper extends MapperBase {
    private Record result;
    private boolean writesRows;

    @Override
    public void setup(TaskContext context) throws IOException {
      result = context.createOutputRecord();
      writesRows = writesIn("map", context);
      if (writesIn("setup", context)) {
        write("setup", context);
      }
    }

    @Override
    public void map(long recordNumber, Record record, TaskContext context) throws IOException {
      if (writesRows) {
        write(record.getString(0), context);
      }
    }

    @Override
    public void cleanup(TaskContext context) throws IOException {
      if (writesIn("cleanup", context)) {
        write("cleanup", context);
      }
    }

    private static boolean writesIn(String phase, TaskContext context) {
      return context.getJobConf().getBoolean(PHASE_PREFIX + phase, false);
    }

    private void write(String text, TaskContext context) throws IOException {
      result.set(new Object[] {text, 1L});
      context.write(result);
    }
  }

  public static void main(String[] args) throws OdpsException {
    Drivers.checkUsage(args.length >= 3, "MapOnly <in_table> <out_table> (setup|map|cleanup)...");
    JobConf job = new JobConf();
    job.setMapperClass(PhaseMapper.class);
    job.setNumReduceTasks(0);
    for (int i = 2; i < args.length; i++) {
      job.setBoolean(PHASE_PREFIX + args[i], true);
    }
    Drivers.run(job, args[0], args[1]);
  }
}
