package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Sums the amounts of each city. */
public final class Totals {
  private Totals() {}

  static final class Amounts extends Mapper<NullWritable, Event, Text, DoubleWritable> {
    private final DoubleWritable amount = new DoubleWritable();

    @Override
    protected void map(NullWritable none, Event event, Context context)
        throws IOException, InterruptedException {
      amount.set(event.amount);
      context.write(event.city, amount);
    }
  }

  static final class Sum extends Reducer<Text, DoubleWritable, Text, DoubleWritable> {
    private final DoubleWritable sum = new DoubleWritable();

    @Override
    protected void reduce(Text city, Iterable<DoubleWritable> amounts, Context context)
        throws IOException, InterruptedException {
      sum.set(total(amounts));
      context.write(city, sum);
    }
  }

  static double total(Iterable<DoubleWritable> amounts) {
    double total = 0;
    for (DoubleWritable amount : amounts) {
      total += amount.get();
    }
    return total;
  }

  public static void main(String[] args) throws Exception {
    new HandJob(args).map(Amounts.class, Text.class, DoubleWritable.class).sum(Sum.class).run();
  }
}
