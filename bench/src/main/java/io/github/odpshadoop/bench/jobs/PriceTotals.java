package io.github.odpshadoop.bench.jobs;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.conf.JobConf;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Iterator;

/** Sums a DECIMAL for each customer. */
public final class PriceTotals {
  private PriceTotals() {}

  public static final class Prices extends PairMapper {
    @Override
    public void map(long number, Record order, TaskContext context) throws IOException {
      key.setBigint(0, order.getBigint("customer"));
      value.setDecimal(0, order.getDecimal("price"));
      context.write(key, value);
    }
  }

  public static class Sum extends Sums {
    @Override
    Object sum(Iterator<Record> values) {
      BigDecimal sum = BigDecimal.ZERO;
      while (values.hasNext()) {
        sum = sum.add(values.next().getDecimal(0));
      }
      return sum;
    }
  }

  public static final class PartialSum extends Sum {
    @Override
    boolean combines() {
      return true;
    }
  }

  public static void main(String[] args) throws OdpsException {
    JobConf job = Jobs.of(args, Prices.class);
    Jobs.shuffle(job, "customer:bigint", "price:decimal", Sum.class);
    job.setCombinerClass(PartialSum.class);
    JobClient.runJob(job);
  }
}
