package shop;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.utils.InputUtils;
import com.aliyun.odps.mapred.utils.OutputUtils;
import java.io.IOException;

/** Multiplies each order's quantity by its price. */
public class Revenue {
  enum Orders {
    UNPRICED
  }

  public static class Pricer extends MapperBase {
    @Override
    public void map(long number, Record order, TaskContext context) throws IOException {
      if (order.isNull("price")) {
        context.getCounter(Orders.UNPRICED).increment(1);
        return;
      }
      Record row = context.createOutputRecord();
      row.set(0, order.get("item"));
      row.set(1, order.getBigint("quantity") * order.getDouble("price"));
      context.write(row);
    }
  }

  public static void main(String[] args) throws Exception {
    JobConf job = new JobConf();
    job.setMapperClass(Pricer.class);
    job.setNumReduceTasks(0);
    InputUtils.addTable(TableInfo.builder().tableName("orders").partSpec(args[0]).build(), job);
    OutputUtils.addTable(TableInfo.builder().tableName("revenue").build(), job);
    JobClient.runJob(job);
    System.exit(0);
  }
}
