package io.github.odpshadoop.bench.jobs;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.ReducerBase;
import java.io.IOException;

/** A reducer that fills one output record again and again. */
abstract class RowReducer extends ReducerBase {
  Record result;

  @Override
  public void setup(TaskContext context) throws IOException {
    result = context.createOutputRecord();
  }
}
