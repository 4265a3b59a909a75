package io.github.odpshadoop.examples;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.conf.JobConf;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** A job with no tables, whose one mapper sleeps. */
public final class Sleep {
  private static final String SECONDS = "sleep.secs";

  private Sleep() {}

  /** Sleeps in setup, for as long as a job property says. */
  public static class SleepMapper extends MapperBase {
    @Override
    public void setup(TaskContext context) throws IOException {
      try {
        TimeUnit.SECONDS.sleep(context.getJobConf().getInt(SECONDS, 1));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IOException("Woken early", e);
      }
    }
  }

  public static void main(String[] args) throws OdpsException {
    Drivers.checkUsage(args.length == 1 && args[0].matches("\\d{1,9}"), "Sleep <seconds>");
    JobConf job = new JobConf();
    job.setMapperClass(SleepMapper.class);
    job.setNumMapTasks(1);
    job.setNumReduceTasks(0);
    job.set(SECONDS, args[0]);
    JobClient.runJob(job);
  }
}
