package io.github.odpshadoop.task;

import io.github.odpshadoop.plan.FileSlice;
import io.github.odpshadoop.plan.JobPlan;
import io.github.odpshadoop.shuffle.BlockSink;
import io.github.odpshadoop.usercode.UserCode;
import io.github.odpshadoop.warehouse.RowReader;
import io.github.odpshadoop.warehouse.RowWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** What the engine offers to the instances that one of its tasks runs, one after another. */
public interface TaskHost {
  JobPlan plan();

  UserCode userCode();

  /** The engine's own properties that describe an instance. */
  Map<String, String> environment(int instance);

  /** The heap that this task may count on. */
  long heapBytes();

  /** The number of instances of the node after a given one. */
  int reducersAfter(int node);

  RowReader read(FileSlice slice) throws IOException;

  /** The writer for one of {@link JobPlan#outputs}, which the host closes. */
  RowWriter output(int index) throws IOException;

  BlockSink blocks();

  /** The local copy of one of {@link JobPlan#resources}. */
  Path resource(int index);

  /** A local directory that goes away with the task, and may not exist yet. */
  Path scratch();
}
