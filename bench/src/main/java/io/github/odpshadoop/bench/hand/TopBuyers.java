package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Two jobs that find each item's number of buyers and the most that one of them spent on it. */
public final class TopBuyers {
  private TopBuyers() {}

  static final class Purchases extends Mapper<NullWritable, Event, LongPair, DoubleWritable> {
    private final LongPair userAndItem = new LongPair();
    private final DoubleWritable amount = new DoubleWritable();

    @Override
    protected void map(NullWritable none, Event event, Context context)
        throws IOException, InterruptedException {
      userAndItem.first = event.user;
      userAndItem.second = event.item;
      amount.set(event.amount);
      context.write(userAndItem, amount);
    }
  }

  static final class Spending
      extends Reducer<LongPair, DoubleWritable, LongWritable, DoubleWritable> {
    private final LongWritable item = new LongWritable();
    private final DoubleWritable spent = new DoubleWritable();

    @Override
    protected void reduce(LongPair key, Iterable<DoubleWritable> amounts, Context context)
        throws IOException, InterruptedException {
      item.set(key.second);
      spent.set(Totals.total(amounts));
      context.write(item, spent);
    }
  }

  static final class ByItem
      extends Mapper<LongWritable, DoubleWritable, LongWritable, DoubleWritable> {}

  static final class Buyers
      extends Reducer<LongWritable, DoubleWritable, LongPair, DoubleWritable> {
    private final LongPair itemAndBuyers = new LongPair();
    private final DoubleWritable most = new DoubleWritable();

    @Override
    protected void reduce(LongWritable item, Iterable<DoubleWritable> spending, Context context)
        throws IOException, InterruptedException {
      itemAndBuyers.first = item.get();
      itemAndBuyers.second = 0;
      most.set(0);
      for (DoubleWritable spent : spending) {
        itemAndBuyers.second++;
        most.set(Math.max(most.get(), spent.get()));
      }
      context.write(itemAndBuyers, most);
    }
  }

  public static void main(String[] args) throws Exception {
    HandJob first = new HandJob(args).map(Purchases.class, LongPair.class, DoubleWritable.class);
    Path between = first.output.suffix("_between");
    first.output = between;
    first.job.setPartitionerClass(LongPair.FirstPartitioner.class);
    first.reduce(Spending.class, LongWritable.class, DoubleWritable.class).run();

    HandJob second = new HandJob(args).map(ByItem.class, LongWritable.class, DoubleWritable.class);
    second.inputs.set(0, between);
    second.reduce(Buyers.class, LongPair.class, DoubleWritable.class).run();
    between.getFileSystem(second.job.getConfiguration()).delete(between, true);
  }
}
