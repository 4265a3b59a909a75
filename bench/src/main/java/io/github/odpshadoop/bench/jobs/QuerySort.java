package io.github.odpshadoop.bench.jobs;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.conf.JobConf;
import java.io.IOException;
import java.util.Iterator;

/** Lists the queries in order, each with its user. */
public final class QuerySort {
  private QuerySort() {}

  public static final class ByQuery extends PairMapper {
    @Override
    public void map(long number, Record event, TaskContext context) throws IOException {
      key.setString(0, event.getString("query"));
      value.setBigint(0, event.getBigint("user_id"));
      context.write(key, value);
    }
  }

  public static final class Pairs extends RowReducer {
    @Override
    public void reduce(Record key, Iterator<Record> values, TaskContext context)
        throws IOException {
      result.setString(0, key.getString(0));
      while (values.hasNext()) {
        result.setBigint(1, values.next().getBigint(0));
        context.write(result);
      }
    }
  }

  static JobConf job(String[] args) {
    JobConf job = Jobs.of(args, ByQuery.class);
    Jobs.shuffle(job, "query:string", "user_id:bigint", Pairs.class);
    return job;
  }

  public static void main(String[] args) throws OdpsException {
    JobClient.runJob(job(args));
  }
}
