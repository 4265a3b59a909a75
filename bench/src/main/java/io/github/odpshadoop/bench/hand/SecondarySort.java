package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Walks each user's events in time order, to count visits and find the one that spent most. */
public final class SecondarySort {
  private static final long VISIT_GAP_MILLIS = TimeUnit.HOURS.toMillis(6);

  private SecondarySort() {}

  static final class ByUserAndTime extends Mapper<NullWritable, Event, LongPair, DoubleWritable> {
    private final LongPair key = new LongPair();
    private final DoubleWritable amount = new DoubleWritable();

    @Override
    protected void map(NullWritable none, Event event, Context context)
        throws IOException, InterruptedException {
      key.first = event.user;
      key.second = event.time;
      amount.set(event.amount);
      context.write(key, amount);
    }
  }

  static final class Visits extends Reducer<LongPair, DoubleWritable, LongPair, DoubleWritable> {
    private final LongPair userAndVisits = new LongPair();
    private final DoubleWritable most = new DoubleWritable();

    @Override
    protected void reduce(LongPair key, Iterable<DoubleWritable> amounts, Context context)
        throws IOException, InterruptedException {
      userAndVisits.first = key.first;
      userAndVisits.second = 0;
      most.set(0);
      long previous = 0;
      double spent = 0;
      for (DoubleWritable amount : amounts) {
        if (key.second - previous > VISIT_GAP_MILLIS) {
          userAndVisits.second++;
          spent = 0;
        }
        previous = key.second;
        spent += amount.get();
        most.set(Math.max(most.get(), spent));
      }
      context.write(userAndVisits, most);
    }
  }

  public static void main(String[] args) throws Exception {
    HandJob port = new HandJob(args).map(ByUserAndTime.class, LongPair.class, DoubleWritable.class);
    port.job.setPartitionerClass(LongPair.FirstPartitioner.class);
    port.job.setGroupingComparatorClass(LongPair.ByFirst.class);
    port.reduce(Visits.class, LongPair.class, DoubleWritable.class).run();
  }
}
