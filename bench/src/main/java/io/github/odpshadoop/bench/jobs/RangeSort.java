package io.github.odpshadoop.bench.jobs;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.Partitioner;
import com.aliyun.odps.mapred.conf.JobConf;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** Sorts events by time across several reducers, each of which takes a range of days. */
public final class RangeSort {
  private static final long START_MILLIS = Instant.parse("2024-01-01T00:00:00Z").toEpochMilli();
  private static final long SPAN_MILLIS = TimeUnit.DAYS.toMillis(30);

  private RangeSort() {}

  public static final class Ranges extends Partitioner {
    @Override
    public int getPartition(Record key, Record value, int reducers) {
      return (int) ((key.getBigint(0) - START_MILLIS) * reducers / SPAN_MILLIS);
    }
  }

  public static void main(String[] args) throws OdpsException {
    JobConf job = Sort.job(args);
    job.setPartitionerClass(Ranges.class);
    JobClient.runJob(job);
  }
}
