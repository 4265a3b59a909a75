package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Writes the values and drops the keys that sorted them. */
abstract class Values<V> extends Reducer<LongWritable, V, NullWritable, V> {
  @Override
  protected void reduce(LongWritable key, Iterable<V> values, Context context)
      throws IOException, InterruptedException {
    for (V value : values) {
      context.write(NullWritable.get(), value);
    }
  }
}
