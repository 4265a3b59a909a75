package io.github.odpshadoop.it.fault;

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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;

/**
 * {@code sort IN OUT} sorts (id, text) by id, and {@code total IN OUT} reduces all rows as one key.
 */
public final class ScaleJobs {
  private ScaleJobs() {}

  public static void main(String[] args) throws Exception {
    boolean sort = args[0].equals("sort");
    JobConf job = new JobConf();
    job.setBoolean("sort", sort);
    job.setMapperClass(Mapper.class);
    job.setReducerClass(sort ? Writing.class : Adding.class);
    job.setNumReduceTasks(1);
    job.setMapOutputKeySchema(SchemaUtils.fromString("key:bigint"));
    job.setMapOutputValueSchema(SchemaUtils.fromString("id:bigint,text:string"));
    job.setInt("odps.stage.mapper.jvm.mem", 512);
    job.setInt("odps.stage.reducer.jvm.mem", 512);
    InputUtils.addTable(TableInfo.builder().tableName(args[1]).build(), job);
    OutputUtils.addTable(TableInfo.builder().tableName(args[2]).build(), job);
    JobClient.runJob(job);
    Path status = Path.of("/proc/self/status");
    if (Files.exists(status)) {
      Files.readAllLines(status).stream()
          .filter(line -> line.startsWith("VmHWM"))
          .forEach(System.out::println);
    }
  }

  public static final class Mapper extends MapperBase {
    private Record key;
    private boolean sort;

    @Override
    public void setup(TaskContext context) throws IOException {
      key = context.createMapOutputKeyRecord();
      sort = context.getJobConf().getBoolean("sort", false);
    }

    @Override
    public void map(long number, Record row, TaskContext context) throws IOException {
      key.setBigint(0, sort ? row.getBigint(0) : Long.valueOf(0));
      context.write(key, row);
    }
  }

  public static final class Writing extends ReducerBase {
    @Override
    public void reduce(Record key, Iterator<Record> values, TaskContext context)
        throws IOException {
      while (values.hasNext()) {
        context.write(values.next());
      }
    }
  }

  /** Writes the number of rows, the sum of their ids and that of their texts' lengths. */
  public static final class Adding extends ReducerBase {
    @Override
    public void reduce(Record key, Iterator<Record> values, TaskContext context)
        throws IOException {
      long rows = 0;
      long ids = 0;
      long characters = 0;
      while (values.hasNext()) {
        Record value = values.next();
        rows++;
        ids += value.getBigint(0);
        characters += value.getString(1).length();
      }
      Record total = context.createOutputRecord();
      total.set(new Object[] {rows, ids, characters});
      context.write(total);
    }
  }
}
