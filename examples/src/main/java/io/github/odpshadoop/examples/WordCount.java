package io.github.odpshadoop.examples;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.ReducerBase;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.utils.SchemaUtils;
import java.io.IOException;
import java.util.Iterator;

/** Counts how often each value occurs in a table, whatever its column. */
public final class WordCount {
  private WordCount() {}

  /** Emits (word, 1) for each cell that is not NULL. */
  public static class WordMapper extends MapperBase {
    private Record word;
    private Record one;

    @Override
    public void setup(TaskContext context) throws IOException {
      word = context.createMapOutputKeyRecord();
      one = context.createMapOutputValueRecord();
      one.set(0, 1L);
    }

    @Override
    public void map(long recordNumber, Record record, TaskContext context) throws IOException {
      for (int column = 0; column < record.getColumnCount(); column++) {
        Object cell = record.get(column);
        if (cell != null) {
          word.set(0, cell.toString());
          context.write(word, one);
        }
      }
    }
  }

  /** Adds up counts before they are shuffled. */
  public static class SumCombiner extends ReducerBase {
    private Record total;

    @Override
    public void setup(TaskContext context) throws IOException {
      total = context.createMapOutputValueRecord();
    }

    @Override
    public void reduce(Record word, Iterator<Record> counts, TaskContext context)
        throws IOException {
      total.set(0, sum(counts));
      context.write(word, total);
    }
  }

  /** Writes each word with its total. */
  public static class SumReducer extends ReducerBase {
    private Record result;

    @Override
    public void setup(TaskContext context) throws IOException {
      result = context.createOutputRecord();
    }

    @Override
    public void reduce(Record word, Iterator<Record> counts, TaskContext context)
        throws IOException {
      result.set(0, word.get(0));
      result.set(1, sum(counts));
      context.write(result);
    }
  }

  static long sum(Iterator<Record> counts) {
    long sum = 0;
    while (counts.hasNext()) {
      sum += counts.next().getBigint(0);
    }
    return sum;
  }

  /** A word count that has no tables yet. */
  public static JobConf newJob() {
    JobConf job = new JobConf();
    job.setMapperClass(WordMapper.class);
    job.setCombinerClass(SumCombiner.class);
    job.setReducerClass(SumReducer.class);
    job.setMapOutputKeySchema(SchemaUtils.fromString("word:string"));
    job.setMapOutputValueSchema(SchemaUtils.fromString("count:bigint"));
    return job;
  }

  public static void main(String[] args) throws OdpsException {
    Drivers.checkUsage(args.length == 2, "WordCount <in_table> <out_table>");
    Drivers.run(newJob(), args[0], args[1]);
  }
}
