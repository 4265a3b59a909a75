package io.github.odpshadoop.bench.jobs;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.ReducerBase;
import com.aliyun.odps.mapred.utils.SchemaUtils;
import com.aliyun.odps.pipeline.Pipeline;
import java.io.IOException;
import java.util.Iterator;

/** A pipeline that finds each item's number of buyers and the most that one of them spent on it. */
public final class TopBuyers {
  private TopBuyers() {}

  public static final class Purchases extends PairMapper {
    @Override
    public void map(long number, Record event, TaskContext context) throws IOException {
      key.setBigint(0, event.getBigint("user_id"));
      key.setBigint(1, event.getBigint("item_id"));
      value.setDouble(0, event.getDouble("amount"));
      context.write(key, value);
    }
  }

  public static final class Spending extends ReducerBase {
    private Record item;
    private Record spent;

    @Override
    public void setup(TaskContext context) throws IOException {
      item = context.createOutputKeyRecord();
      spent = context.createOutputValueRecord();
    }

    @Override
    public void reduce(Record key, Iterator<Record> values, TaskContext context)
        throws IOException {
      item.setBigint(0, key.getBigint(1));
      spent.setDouble(0, Totals.total(values));
      context.write(item, spent);
    }
  }

  public static final class Buyers extends RowReducer {
    @Override
    public void reduce(Record key, Iterator<Record> values, TaskContext context)
        throws IOException {
      long buyers = 0;
      double most = 0;
      for (; values.hasNext(); buyers++) {
        most = Math.max(most, values.next().getDouble(0));
      }
      result.set(new Object[] {key.getBigint(0), buyers, most});
      context.write(result);
    }
  }

  public static void main(String[] args) throws OdpsException {
    Pipeline pipeline =
        Pipeline.builder()
            .addMapper(Purchases.class)
            .setOutputKeySchema(SchemaUtils.fromString("user_id:bigint,item_id:bigint"))
            .setOutputValueSchema(SchemaUtils.fromString("amount:double"))
            .addReducer(Spending.class)
            .setOutputKeySchema(SchemaUtils.fromString("item_id:bigint"))
            .setOutputValueSchema(SchemaUtils.fromString("spent:double"))
            .addReducer(Buyers.class)
            .createPipeline();
    JobClient.runJob(Jobs.of(args, Purchases.class), pipeline);
  }
}
