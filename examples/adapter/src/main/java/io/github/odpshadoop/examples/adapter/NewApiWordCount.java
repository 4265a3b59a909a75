package io.github.odpshadoop.examples.adapter;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.TableInfo;
import io.github.odpshadoop.hadoop.OdpsJobs;
import io.github.odpshadoop.hadoop.mapreduce.TableInputFormat;
import io.github.odpshadoop.hadoop.mapreduce.TableOutputFormat;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** The WordCount example, rewritten for {@code org.apache.hadoop.mapreduce} on the same tables. */
public final class NewApiWordCount {
  private NewApiWordCount() {}

  /** Emits (word, 1) for each cell that is not NULL. */
  public static class Words extends Mapper<TableInfo, Record, Text, LongWritable> {
    private final Text word = new Text();
    private final LongWritable one = new LongWritable(1);

    @Override
    protected void map(TableInfo table, Record row, Context context)
        throws IOException, InterruptedException {
      for (Object cell : row.toArray()) {
        if (cell != null) {
          word.set(cell.toString());
          context.write(word, one);
        }
      }
    }
  }

  /** Writes each word with its total. */
  public static class Totals extends Reducer<Text, LongWritable, NullWritable, Record> {
    private Record row;

    @Override
    protected void setup(Context context) throws IOException {
      row = TableOutputFormat.createRecord(context);
    }

    @Override
    protected void reduce(Text word, Iterable<LongWritable> counts, Context context)
        throws IOException, InterruptedException {
      long total = 0;
      for (LongWritable count : counts) {
        total += count.get();
      }
      row.set(new Object[] {word.toString(), total});
      context.write(NullWritable.get(), row);
    }
  }

  public static void main(String[] args) throws Exception {
    if (args.length != 2) {
      System.err.println("Usage: NewApiWordCount <in_table> <out_table>");
      System.exit(2);
    }
    Job job = Job.getInstance(OdpsJobs.hadoopConfiguration(), "word count");
    TableInputFormat.addInput(job, TableInfo.builder().tableName(args[0]).build());
    job.setMapperClass(Words.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(LongWritable.class);
    job.setCombinerClass(LongSumReducer.class);
    job.setReducerClass(Totals.class);
    TableOutputFormat.setOutput(job, TableInfo.builder().tableName(args[1]).build());
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
