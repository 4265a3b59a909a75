package io.github.odpshadoop.examples;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.ReducerBase;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.utils.SchemaUtils;
import java.io.IOException;
import java.util.Iterator;

/** Groups pairs of numbers by the first, and has each group arrive in order of the second. */
public final class SecondarySort {
  private SecondarySort() {}

  /** Puts both numbers in the key, so that both are sorted, and the second in the value too. */
  public static class PairMapper extends MapperBase {
    private Record key;
    private Record value;

    @Override
    public void setup(TaskContext context) throws IOException {
      key = context.createMapOutputKeyRecord();
      value = context.createMapOutputValueRecord();
    }

    @Override
    public void map(long recordNumber, Record record, TaskContext context) throws IOException {
      key.set(new Object[] {record.get(0), record.get(1)});
      value.set(0, record.get(1));
      context.write(key, value);
    }
  }

  /** Writes a group's pairs in the order in which they arrive. */
  public static class PairReducer extends ReducerBase {
    private Record result;

    @Override
    public void setup(TaskContext context) throws IOException {
      result = context.createOutputRecord();
    }

    @Override
    public void reduce(Record key, Iterator<Record> values, TaskContext context)
        throws IOException {
      result.set(0, key.get(0));
      while (values.hasNext()) {
        result.set(1, values.next().get(0));
        context.write(result);
      }
    }
  }

  /** A job that shuffles pairs by the given key columns, {@code i1} or {@code i2} or both. */
  static JobConf groupingBy(String... columns) {
    JobConf job = new JobConf();
    job.setMapperClass(PairMapper.class);
    job.setReducerClass(PairReducer.class);
    job.setMapOutputKeySchema(SchemaUtils.fromString("i1:bigint,i2:bigint"));
    job.setMapOutputValueSchema(SchemaUtils.fromString("i2x:bigint"));
    job.setPartitionColumns(columns);
    job.setOutputGroupingColumns(columns);
    return job;
  }

  public static void main(String[] args) throws OdpsException {
    Drivers.checkUsage(args.length == 2, "SecondarySort <in_table> <out_table>");
    JobConf job = groupingBy("i1");
    job.setOutputKeySortColumns(new String[] {"i1", "i2"});
    Drivers.run(job, args[0], args[1]);
  }
}
