package io.github.odpshadoop.bench.jobs;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.conf.JobConf;
import java.io.IOException;
import java.util.Iterator;

/** Sorts rows that are mostly NULL, and copies them from record to record on the way. */
public final class SparseSort {
  private SparseSort() {}

  public static final class BySecondColumn extends PairMapper {
    @Override
    public void map(long number, Record row, TaskContext context) throws IOException {
      key.set(0, row.get(1));
      value.set(row.toArray());
      context.write(key, value);
    }
  }

  public static final class Copies extends RowReducer {
    @Override
    public void reduce(Record key, Iterator<Record> values, TaskContext context)
        throws IOException {
      while (values.hasNext()) {
        result.set(values.next().toArray());
        context.write(result);
      }
    }
  }

  public static void main(String[] args) throws OdpsException {
    JobConf job = Jobs.of(args, BySecondColumn.class);
    Jobs.shuffle(job, "position:bigint", Columns.numbered(Columns.SPARSE_COUNT), Copies.class);
    JobClient.runJob(job);
  }
}
