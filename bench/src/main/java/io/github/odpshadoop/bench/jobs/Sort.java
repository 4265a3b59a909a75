package io.github.odpshadoop.bench.jobs;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.ReducerBase;
import com.aliyun.odps.mapred.conf.JobConf;
import java.io.IOException;
import java.util.Iterator;

/** Sorts whole events by time. */
public final class Sort {
  private Sort() {}

  public static final class ByTime extends PairMapper {
    @Override
    public void map(long number, Record event, TaskContext context) throws IOException {
      key.setBigint(0, event.getBigint("event_time"));
      context.write(key, event);
    }
  }

  public static final class Values extends ReducerBase {
    @Override
    public void reduce(Record key, Iterator<Record> values, TaskContext context)
        throws IOException {
      while (values.hasNext()) {
        context.write(values.next());
      }
    }
  }

  static JobConf job(String[] args) {
    JobConf job = Jobs.of(args, ByTime.class);
    Jobs.shuffle(job, "sort_time:bigint", Columns.EVENT, Values.class);
    return job;
  }

  public static void main(String[] args) throws OdpsException {
    JobClient.runJob(job(args));
  }
}
