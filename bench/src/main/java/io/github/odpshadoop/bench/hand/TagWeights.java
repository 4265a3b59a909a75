package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Sums the shipped weight for each tag. */
public final class TagWeights {
  private TagWeights() {}

  static final class Tags extends Mapper<NullWritable, Order, Text, LongWritable> {
    private final Text quantity = new Text("quantity");
    private final LongWritable weight = new LongWritable();

    @Override
    protected void map(NullWritable none, Order order, Context context)
        throws IOException, InterruptedException {
      weight.set(order.attribute(quantity) * order.grams);
      for (int i = 0; i < order.tagCount; i++) {
        context.write(order.tags[i], weight);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    new HandJob(args)
        .map(Tags.class, Text.class, LongWritable.class)
        .sum(WordCount.Sum.class)
        .run();
  }
}
