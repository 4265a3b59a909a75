package io.github.odpshadoop.examples;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.ReducerBase;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.utils.InputUtils;
import com.aliyun.odps.mapred.utils.OutputUtils;
import java.io.IOException;
import java.util.Iterator;

/** Counts the words of several tables, and spreads the result over three outputs. */
public final class MultipleInOut {
  private MultipleInOut() {}

  /** Chooses an output by the count modulo 3, and ends each output with a row that names it. */
  public static class SpreadingReducer extends ReducerBase {
    private static final String[] LABELS = {TableInfo.DEFAULT_LABEL, "out1", "out2"};

    @Override
    public void reduce(Record word, Iterator<Record> counts, TaskContext context)
        throws IOException {
      long count = WordCount.sum(counts);
      write(word.getString(0), count, LABELS[(int) (count % LABELS.length)], context);
    }

    @Override
    public void cleanup(TaskContext context) throws IOException {
      write("default", 1, TableInfo.DEFAULT_LABEL, context);
      write("out1", 1, "out1", context);
      write("out2", 1, "out2", context);
    }

    private static void write(String word, long count, String label, TaskContext context)
        throws IOException {
      Record result = context.createOutputRecord(label);
      result.set(new Object[] {word, count});
      context.write(result, label);
    }
  }

  /** Parses {@code table[|partition[|label]]}. */
  private static TableInfo parse(String text) {
    String[] parts = text.split("\\|", -1);
    TableInfo.TableInfoBuilder table = TableInfo.builder().tableName(parts[0]);
    if (parts.length > 1 && !parts[1].isEmpty()) {
      table.partSpec(parts[1]);
    }
    if (parts.length > 2) {
      table.label(parts[2]);
    }
    return table.build();
  }

  public static void main(String[] args) throws OdpsException {
    Drivers.checkUsage(
        args.length == 2, "MultipleInOut <table[|partition]>,... <table[|partition[|label]]>,...");
    JobConf job = WordCount.newJob();
    job.setReducerClass(SpreadingReducer.class);
    for (String input : args[0].split(",", -1)) {
      InputUtils.addTable(parse(input), job);
    }
    for (String output : args[1].split(",", -1)) {
      OutputUtils.addTable(parse(output), job);
    }
    JobClient.runJob(job);
  }
}
