package io.github.odpshadoop.examples;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.RunningJob;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.utils.InputUtils;
import com.aliyun.odps.mapred.utils.OutputUtils;

/** What the examples' {@code main} methods have in common. */
final class Drivers {
  private Drivers() {}

  /** Ends the driver, and so fails its {@code jar} statement, unless its arguments are valid. */
  static void checkUsage(boolean valid, String usage) {
    if (!valid) {
      System.err.println("Usage: " + usage);
      System.exit(-1);
    }
  }

  static TableInfo table(String name) {
    return TableInfo.builder().tableName(name).build();
  }

  /** Gives a job one input and one output table, and runs it. */
  static RunningJob run(JobConf job, String input, String output) throws OdpsException {
    InputUtils.addTable(table(input), job);
    OutputUtils.addTable(table(output), job);
    return JobClient.runJob(job);
  }
}
