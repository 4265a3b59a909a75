package io.github.odpshadoop.bench.hand;

import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Partitioner;

/** Sorts events by time across several reducers, each of which takes a range of days. */
public final class RangeSort {
  private static final long START_MILLIS = Instant.parse("2024-01-01T00:00:00Z").toEpochMilli();
  private static final long SPAN_MILLIS = TimeUnit.DAYS.toMillis(30);

  private RangeSort() {}

  static final class Ranges extends Partitioner<LongWritable, Event> {
    @Override
    public int getPartition(LongWritable time, Event event, int reducers) {
      return (int) ((time.get() - START_MILLIS) * reducers / SPAN_MILLIS);
    }
  }

  public static void main(String[] args) throws Exception {
    HandJob port = Sort.port(args);
    port.job.setPartitionerClass(Ranges.class);
    port.run();
  }
}
