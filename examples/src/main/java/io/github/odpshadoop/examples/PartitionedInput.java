package io.github.odpshadoop.examples;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.utils.InputUtils;
import com.aliyun.odps.mapred.utils.OutputUtils;

/** Counts the words in some partitions of a table, into one partition of another. */
public final class PartitionedInput {
  private PartitionedInput() {}

  public static void main(String[] args) throws OdpsException {
    Drivers.checkUsage(
        args.length == 4, "PartitionedInput <in_table> <partition>,... <out_table> <partition>");
    JobConf job = WordCount.newJob();
    for (String partition : args[1].split(",", -1)) {
      InputUtils.addTable(TableInfo.builder().tableName(args[0]).partSpec(partition).build(), job);
    }
    OutputUtils.addTable(TableInfo.builder().tableName(args[2]).partSpec(args[3]).build(), job);
    JobClient.runJob(job);
  }
}
