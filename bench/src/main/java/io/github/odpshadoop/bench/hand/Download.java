package io.github.odpshadoop.bench.hand;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Writes events as comma-separated text, one file for each mapper. */
public final class Download {
  private Download() {}

  static final class Format extends Mapper<NullWritable, Event, NullWritable, Text> {
    private final byte[] comma = {','};
    private final Text line = new Text();

    @Override
    protected void map(NullWritable none, Event event, Context context)
        throws IOException, InterruptedException {
      String numbers = event.user + "," + event.item + "," + event.time + "," + event.amount + ",";
      line.set(numbers.getBytes(UTF_8));
      line.append(event.city.getBytes(), 0, event.city.getLength());
      line.append(comma, 0, 1);
      line.append(event.query.getBytes(), 0, event.query.getLength());
      context.write(none, line);
    }
  }

  public static void main(String[] args) throws Exception {
    HandJob port = new HandJob(args).map(Format.class, NullWritable.class, Text.class);
    port.job.setOutputFormatClass(TextOutputFormat.class);
    port.run();
  }
}
