package io.github.odpshadoop.examples;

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
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** An inner join of two tables of (key, value), done in the reducer. */
public final class Join {
  private static final long LEFT = 0;
  private static final long RIGHT = 1;

  private Join() {}

  /** Tags each row with its side, which it tells by the input's label. */
  public static class TaggingMapper extends MapperBase {
    private Record key;
    private Record value;

    @Override
    public void setup(TaskContext context) throws IOException {
      key = context.createMapOutputKeyRecord();
      value = context.createMapOutputValueRecord();
      key.set("tag", context.getInputTableInfo().getLabel().equals("left") ? LEFT : RIGHT);
    }

    @Override
    public void map(long recordNumber, Record record, TaskContext context) throws IOException {
      if (record.get(0) != null) {
        key.set("key", record.get(0));
        value.set(0, record.get(1));
        context.write(key, value);
      }
    }
  }

  /** Gets a key's left rows first. The tag in the key changes as the values are read. */
  public static class JoinReducer extends ReducerBase {
    @Override
    public void reduce(Record key, Iterator<Record> values, TaskContext context)
        throws IOException {
      Record result = context.createOutputRecord();
      List<Object> leftValues = new ArrayList<>();
      while (values.hasNext()) {
        Object value = values.next().get(0);
        if (key.getBigint("tag") == LEFT) {
          leftValues.add(value);
          continue;
        }
        for (Object left : leftValues) {
          result.set(new Object[] {key.get("key"), left, value});
          context.write(result);
        }
      }
    }
  }

  public static void main(String[] args) throws OdpsException {
    Drivers.checkUsage(args.length == 3, "Join <left_table> <right_table> <out_table>");
    JobConf job = new JobConf();
    job.setMapperClass(TaggingMapper.class);
    job.setReducerClass(JoinReducer.class);
    job.setMapOutputKeySchema(SchemaUtils.fromString("key:bigint,tag:bigint"));
    job.setMapOutputValueSchema(SchemaUtils.fromString("value:string"));
    job.setPartitionColumns(new String[] {"key"});
    job.setOutputKeySortColumns(new String[] {"key", "tag"});
    job.setOutputGroupingColumns(new String[] {"key"});
    job.setNumReduceTasks(1);
    InputUtils.addTable(TableInfo.builder().tableName(args[0]).label("left").build(), job);
    InputUtils.addTable(TableInfo.builder().tableName(args[1]).label("right").build(), job);
    OutputUtils.addTable(Drivers.table(args[2]), job);
    JobClient.runJob(job);
  }
}
