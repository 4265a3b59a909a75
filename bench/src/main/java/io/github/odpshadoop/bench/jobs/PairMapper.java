package io.github.odpshadoop.bench.jobs;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.MapperBase;
import java.io.IOException;

/** A mapper that fills one key record and one value record again and again. */
abstract class PairMapper extends MapperBase {
  Record key;
  Record value;

  @Override
  public void setup(TaskContext context) throws IOException {
    key = context.createMapOutputKeyRecord();
    value = context.createMapOutputValueRecord();
  }
}
