package io.github.odpshadoop.examples;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.Job;
import com.aliyun.odps.mapred.ReducerBase;
import com.aliyun.odps.mapred.utils.SchemaUtils;
import com.aliyun.odps.pipeline.Pipeline;
import java.io.IOException;
import java.util.Iterator;

/** Counts words and then sorts them by count, in one job with two reducer stages. */
public final class WordCountPipeline {
  private WordCountPipeline() {}

  /** Passes (total, word) to the next stage. */
  public static class TotalReducer extends ReducerBase {
    @Override
    public void reduce(Record word, Iterator<Record> counts, TaskContext context)
        throws IOException {
      Record key = context.createOutputKeyRecord();
      key.set(0, WordCount.sum(counts));
      Record value = context.createOutputValueRecord();
      value.set(0, word.get(0));
      context.write(key, value);
    }
  }

  /** Writes (word, total). */
  public static class ResultReducer extends ReducerBase {
    @Override
    public void reduce(Record total, Iterator<Record> words, TaskContext context)
        throws IOException {
      Record result = context.createOutputRecord();
      while (words.hasNext()) {
        result.set(new Object[] {words.next().get(0), total.get(0)});
        context.write(result);
      }
    }
  }

  public static void main(String[] args) throws OdpsException {
    Drivers.checkUsage(args.length == 2, "WordCountPipeline <in_table> <out_table>");
    Job job = new Job();
    job.setPipeline(
        Pipeline.builder()
            .addMapper(WordCount.WordMapper.class)
            .setOutputKeySchema(SchemaUtils.fromString("word:string"))
            .setOutputValueSchema(SchemaUtils.fromString("count:bigint"))
            .addReducer(TotalReducer.class)
            .setOutputKeySchema(SchemaUtils.fromString("total:bigint"))
            .setOutputValueSchema(SchemaUtils.fromString("word:string"))
            .addReducer(ResultReducer.class)
            .createPipeline());
    job.addInput(Drivers.table(args[0]));
    job.addOutput(Drivers.table(args[1]));
    // Unlike JobClient.runJob, this reports a failure only through its result.
    System.exit(job.waitForCompletion() ? 0 : 1);
  }
}
