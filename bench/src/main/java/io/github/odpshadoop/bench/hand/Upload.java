package io.github.odpshadoop.bench.hand;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/** Loads events from comma-separated text in which no field holds a comma or a quote. */
public final class Upload {
  private Upload() {}

  static final class Parse extends Mapper<LongWritable, Text, NullWritable, Event> {
    private final Event event = new Event();
    private final int[] commas = new int[5];

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      byte[] bytes = line.getBytes();
      // One char for each byte, so that positions serve for both.
      String chars = new String(bytes, 0, line.getLength(), ISO_8859_1);
      for (int i = 0; i < commas.length; i++) {
        commas[i] = chars.indexOf(',', i == 0 ? 0 : commas[i - 1] + 1);
      }
      event.user = Long.parseLong(chars, 0, commas[0], 10);
      event.item = Long.parseLong(chars, commas[0] + 1, commas[1], 10);
      event.time = Long.parseLong(chars, commas[1] + 1, commas[2], 10);
      event.amount = Double.parseDouble(chars.substring(commas[2] + 1, commas[3]));
      setText(event.city, bytes, commas[3] + 1, commas[4]);
      setText(event.query, bytes, commas[4] + 1, line.getLength());
      context.write(NullWritable.get(), event);
    }

    private static void setText(Text text, byte[] line, int from, int to) {
      int quote = from < to && line[from] == '"' ? 1 : 0;
      text.set(line, from + quote, to - from - 2 * quote);
    }
  }

  public static void main(String[] args) throws Exception {
    HandJob port = new HandJob(args).map(Parse.class, NullWritable.class, Event.class);
    port.job.setInputFormatClass(TextInputFormat.class);
    port.run();
  }
}
