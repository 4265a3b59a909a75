package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;

/**
 * Gives each event its user's name, on the reduce side. The key is the user's id with the side in
 * its lowest bit, so a user's row arrives just before the events.
 */
public final class Join {
  private Join() {}

  static final class Tag extends Mapper<NullWritable, Writable, LongWritable, Purchase> {
    private final LongWritable key = new LongWritable();
    private final Purchase value = new Purchase();

    @Override
    protected void map(NullWritable none, Writable row, Context context)
        throws IOException, InterruptedException {
      if (row instanceof Event event) {
        key.set((event.user << 1) | 1);
        value.name.clear();
        value.item = event.item;
        value.amount = event.amount;
      } else {
        key.set(((User) row).id << 1);
        value.name.set(((User) row).name);
      }
      context.write(key, value);
    }
  }

  static final class ByUser extends Partitioner<LongWritable, Purchase> {
    @Override
    public int getPartition(LongWritable key, Purchase value, int reducers) {
      return Math.floorMod(key.get() >> 1, reducers);
    }
  }

  static final class Match extends Reducer<LongWritable, Purchase, LongWritable, Purchase> {
    private final LongWritable user = new LongWritable(-1);
    private final Purchase joined = new Purchase();

    @Override
    protected void reduce(LongWritable key, Iterable<Purchase> values, Context context)
        throws IOException, InterruptedException {
      if ((key.get() & 1) == 0) {
        user.set(key.get() >> 1);
        joined.name.set(values.iterator().next().name);
      } else if (key.get() >> 1 == user.get()) {
        for (Purchase event : values) {
          joined.item = event.item;
          joined.amount = event.amount;
          context.write(user, joined);
        }
      }
    }
  }

  public static void main(String[] args) throws Exception {
    HandJob port = new HandJob(args).map(Tag.class, LongWritable.class, Purchase.class);
    port.job.setPartitionerClass(ByUser.class);
    port.reduce(Match.class, LongWritable.class, Purchase.class).run();
  }
}
