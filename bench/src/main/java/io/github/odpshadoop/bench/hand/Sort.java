package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Sorts whole events by time. */
public final class Sort {
  private Sort() {}

  static final class ByTime extends Mapper<NullWritable, Event, LongWritable, Event> {
    private final LongWritable time = new LongWritable();

    @Override
    protected void map(NullWritable none, Event event, Context context)
        throws IOException, InterruptedException {
      time.set(event.time);
      context.write(time, event);
    }
  }

  static final class Events extends Values<Event> {}

  static HandJob port(String[] args) throws IOException {
    return new HandJob(args)
        .map(ByTime.class, LongWritable.class, Event.class)
        .reduce(Events.class, NullWritable.class, Event.class);
  }

  public static void main(String[] args) throws Exception {
    port(args).run();
  }
}
