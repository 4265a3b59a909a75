package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Writes the events that two inputs do not hold equally often, and fails if there are any. */
public final class Diff {
  private static final String LEFT = "bench.left";

  private Diff() {}

  static final class Sides extends Mapper<NullWritable, Event, Text, IntWritable> {
    private final DataOutputBuffer bytes = new DataOutputBuffer();
    private final Text row = new Text();
    private final IntWritable side = new IntWritable();

    @Override
    protected void setup(Context context) {
      String table = ((FileSplit) context.getInputSplit()).getPath().getParent().getName();
      side.set(table.equals(context.getConfiguration().get(LEFT)) ? 1 : -1);
    }

    @Override
    protected void map(NullWritable none, Event event, Context context)
        throws IOException, InterruptedException {
      event.write(bytes.reset());
      row.set(bytes.getData(), 0, bytes.getLength());
      context.write(row, side);
    }
  }

  static final class Balance extends Reducer<Text, IntWritable, Text, IntWritable> {
    @Override
    protected void reduce(Text row, Iterable<IntWritable> sides, Context context)
        throws IOException, InterruptedException {
      int balance = 0;
      for (IntWritable side : sides) {
        balance += side.get();
      }
      if (balance != 0) {
        context.write(row, new IntWritable(balance));
      }
    }
  }

  public static void main(String[] args) throws Exception {
    HandJob port = new HandJob(args).map(Sides.class, Text.class, IntWritable.class);
    port.job.getConfiguration().set(LEFT, port.inputs.get(0).getName());
    port.reduce(Balance.class, Text.class, IntWritable.class).run();
    long rows = port.job.getCounters().findCounter(TaskCounter.REDUCE_OUTPUT_RECORDS).getValue();
    if (rows > 0) {
      throw new IOException(rows + " rows differ");
    }
  }
}
