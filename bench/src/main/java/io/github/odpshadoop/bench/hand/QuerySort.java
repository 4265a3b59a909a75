package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Lists the queries in order, each with its user. */
public final class QuerySort {
  private QuerySort() {}

  static final class ByQuery extends Mapper<NullWritable, Event, Text, LongWritable> {
    private final LongWritable user = new LongWritable();

    @Override
    protected void map(NullWritable none, Event event, Context context)
        throws IOException, InterruptedException {
      user.set(event.user);
      context.write(event.query, user);
    }
  }

  public static void main(String[] args) throws Exception {
    new HandJob(args).map(ByQuery.class, Text.class, LongWritable.class).run();
  }
}
