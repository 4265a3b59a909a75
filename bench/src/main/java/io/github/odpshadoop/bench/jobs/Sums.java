package io.github.odpshadoop.bench.jobs;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.ReducerBase;
import java.io.IOException;
import java.util.Iterator;

/** A combiner and a reducer for pairs of one key column and one value column. */
abstract class Sums extends ReducerBase {
  private Record result;

  abstract Object sum(Iterator<Record> values);

  /** Whether this is the combiner, which writes pairs. */
  boolean combines() {
    return false;
  }

  @Override
  public void setup(TaskContext context) throws IOException {
    result = combines() ? context.createMapOutputValueRecord() : context.createOutputRecord();
  }

  @Override
  public void reduce(Record key, Iterator<Record> values, TaskContext context) throws IOException {
    Object sum = sum(values);
    if (combines()) {
      result.set(0, sum);
      context.write(key, result);
    } else {
      result.set(0, key.get(0));
      result.set(1, sum);
      context.write(result);
    }
  }
}
