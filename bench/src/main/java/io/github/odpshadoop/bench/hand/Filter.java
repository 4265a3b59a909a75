package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Keeps the fifth of the events that have the largest amounts. */
public final class Filter {
  private Filter() {}

  static final class Large extends Mapper<NullWritable, Event, NullWritable, Event> {
    @Override
    protected void map(NullWritable none, Event event, Context context)
        throws IOException, InterruptedException {
      if (event.amount >= 400) {
        context.write(none, event);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    new HandJob(args).map(Large.class, NullWritable.class, Event.class).run();
  }
}
