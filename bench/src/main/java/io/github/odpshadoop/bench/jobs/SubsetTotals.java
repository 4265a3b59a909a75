package io.github.odpshadoop.bench.jobs;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.utils.InputUtils;
import java.io.IOException;

/** Sums two of 200 columns for each value of a third. */
public final class SubsetTotals {
  private SubsetTotals() {}

  public static final class Subset extends PairMapper {
    @Override
    public void map(long number, Record row, TaskContext context) throws IOException {
      key.setString(0, row.getString(0));
      value.setBigint(0, row.getBigint(1) + row.getBigint(2));
      context.write(key, value);
    }
  }

  public static void main(String[] args) throws OdpsException {
    JobConf job = Jobs.withOutput(args, Subset.class);
    String[] columns = {"c20", "c99", "c150"};
    InputUtils.addTable(TableInfo.builder().tableName(args[2]).cols(columns).build(), job);
    WordCount.sumByText(job);
  }
}
