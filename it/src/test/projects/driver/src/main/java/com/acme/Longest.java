package com.acme;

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

/** Finds the length of the longest word for each first letter. */
public class Longest {
  public static class Measure extends MapperBase {
    @Override
    public void map(long number, Record row, TaskContext context) throws IOException {
      Record key = context.createMapOutputKeyRecord();
      Record value = context.createMapOutputValueRecord();
      key.set(0, row.getString(0).substring(0, 1));
      value.set(0, row.getString(0).length());
      context.write(key, value);
    }
  }

  public static class Greatest extends ReducerBase {
    @Override
    public void reduce(Record key, Iterator<Record> values, TaskContext context)
        throws IOException {
      long longest = 0;
      while (values.hasNext()) {
        longest = Math.max(longest, values.next().getBigint(0));
      }
      Record row = context.createOutputRecord();
      row.set(new Object[] {key.get(0), longest});
      context.write(row);
    }
  }

  public static void main(String[] args) throws OdpsException {
    JobConf job = new JobConf();
    job.setMapperClass(Measure.class);
    job.setReducerClass(Greatest.class);
    job.setMapOutputKeySchema(SchemaUtils.fromString("letter:string"));
    job.setMapOutputValueSchema(SchemaUtils.fromString("length:bigint"));
    InputUtils.addTable(TableInfo.builder().tableName("words").build(), job);
    OutputUtils.addTable(TableInfo.builder().tableName("longest").build(), job);
    JobClient.runJob(job);
  }
}
