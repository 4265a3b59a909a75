package io.github.odpshadoop.cli.driver;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.ReducerBase;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.utils.InputUtils;
import com.aliyun.odps.mapred.utils.OutputUtils;
import com.aliyun.odps.mapred.utils.SchemaUtils;
import java.io.IOException;
import java.util.Iterator;

/** A typical job. The launcher runs it once to learn which classes to archive for quick starts. */
public final class WarmUp {
  private WarmUp() {}

  /** Takes an input table and an output table of a STRING and a BIGINT. */
  public static void main(String[] tables) throws OdpsException {
    JobConf job = new JobConf();
    job.setMapperClass(Pairs.class);
    job.setCombinerClass(FirstPair.class);
    job.setReducerClass(FirstRow.class);
    job.setMapOutputKeySchema(SchemaUtils.fromString("key:string"));
    job.setMapOutputValueSchema(SchemaUtils.fromString("value:bigint"));
    InputUtils.addTable(TableInfo.builder().tableName(tables[0]).build(), job);
    OutputUtils.addTable(TableInfo.builder().tableName(tables[1]).build(), job);
    JobClient.runJob(job);
  }

  /** Passes on the first two columns. */
  public static final class Pairs extends MapperBase {
    @Override
    public void map(long number, Record row, TaskContext context) throws IOException {
      Record key = context.createMapOutputKeyRecord();
      Record value = context.createMapOutputValueRecord();
      key.set(0, row.get(0));
      value.set(0, row.get(1));
      context.getCounter("rows", "read").increment(1);
      context.write(key, value);
    }
  }

  /** Keeps a key's first value. */
  public static final class FirstPair extends ReducerBase {
    @Override
    public void reduce(Record key, Iterator<Record> values, TaskContext context)
        throws IOException {
      context.write(key, values.next());
    }
  }

  /** Writes a key with its first value. */
  public static final class FirstRow extends ReducerBase {
    @Override
    public void reduce(Record key, Iterator<Record> values, TaskContext context)
        throws IOException {
      Record row = context.createOutputRecord();
      row.set(new Object[] {key.get(0), values.next().get(0)});
      context.write(row);
    }
  }
}
