package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Sums two of 200 columns for each value of a third. */
public final class SubsetTotals {
  private SubsetTotals() {}

  static final class Subset extends Mapper<NullWritable, PackedRow, Text, LongWritable> {
    private final Text key = new Text();
    private final LongWritable value = new LongWritable();

    @Override
    protected void map(NullWritable none, PackedRow row, Context context)
        throws IOException, InterruptedException {
      row.text(20, key);
      value.set(row.number(99) + row.number(150));
      context.write(key, value);
    }
  }

  public static void main(String[] args) throws Exception {
    new HandJob(args)
        .map(Subset.class, Text.class, LongWritable.class)
        .sum(WordCount.Sum.class)
        .run();
  }
}
