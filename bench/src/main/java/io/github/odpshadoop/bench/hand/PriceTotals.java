package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Sums the prices of each customer, as whole cents. */
public final class PriceTotals {
  private PriceTotals() {}

  static final class Cents extends LongWritable implements OutputRow {
    @Override
    public List<Object> values() {
      return List.of(BigDecimal.valueOf(get(), 2));
    }
  }

  static final class Prices extends Mapper<NullWritable, Order, LongWritable, Cents> {
    private final LongWritable customer = new LongWritable();
    private final Cents price = new Cents();

    @Override
    protected void map(NullWritable none, Order order, Context context)
        throws IOException, InterruptedException {
      customer.set(order.customer);
      price.set(order.cents);
      context.write(customer, price);
    }
  }

  static final class Sum extends Reducer<LongWritable, Cents, LongWritable, Cents> {
    private final Cents sum = new Cents();

    @Override
    protected void reduce(LongWritable customer, Iterable<Cents> prices, Context context)
        throws IOException, InterruptedException {
      sum.set(0);
      for (Cents price : prices) {
        sum.set(sum.get() + price.get());
      }
      context.write(customer, sum);
    }
  }

  public static void main(String[] args) throws Exception {
    new HandJob(args).map(Prices.class, LongWritable.class, Cents.class).sum(Sum.class).run();
  }
}
