package io.github.odpshadoop.bench.jobs;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.conf.JobConf;
import java.io.IOException;
import java.util.Iterator;

/** Gives each event its user's name, on the reduce side. */
public final class Join {
  private static final long USER = 0;
  private static final long EVENT = 1;

  private Join() {}

  public static final class Tag extends PairMapper {
    private boolean readsUsers;

    @Override
    public void setup(TaskContext context) throws IOException {
      super.setup(context);
      readsUsers = context.getInputTableInfo().getTableName().startsWith("users");
      key.setBigint(1, readsUsers ? USER : EVENT);
    }

    @Override
    public void map(long number, Record row, TaskContext context) throws IOException {
      key.setBigint(0, row.getBigint("user_id"));
      if (readsUsers) {
        value.setString(0, row.getString("name"));
      } else {
        value.setBigint(1, row.getBigint("item_id"));
        value.setDouble(2, row.getDouble("amount"));
      }
      context.write(key, value);
    }
  }

  public static final class Match extends RowReducer {
    @Override
    public void reduce(Record key, Iterator<Record> values, TaskContext context)
        throws IOException {
      if (key.getBigint(1) != USER) {
        return;
      }
      result.setBigint(0, key.getBigint(0));
      result.setString(1, values.next().getString(0));
      while (values.hasNext()) {
        Record event = values.next();
        result.setBigint(2, event.getBigint(1));
        result.setDouble(3, event.getDouble(2));
        context.write(result);
      }
    }
  }

  public static void main(String[] args) throws OdpsException {
    JobConf job = Jobs.of(args, Tag.class);
    Jobs.shuffle(
        job, "user_id:bigint,tag:bigint", "name:string,item_id:bigint,amount:double", Match.class);
    job.setPartitionColumns(new String[] {"user_id"});
    job.setOutputKeySortColumns(new String[] {"user_id", "tag"});
    job.setOutputGroupingColumns(new String[] {"user_id"});
    JobClient.runJob(job);
  }
}
