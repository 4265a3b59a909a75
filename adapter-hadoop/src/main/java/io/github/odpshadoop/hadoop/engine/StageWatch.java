package io.github.odpshadoop.hadoop.engine;

import java.io.Closeable;
import java.io.IOException;

/** A submitted Hadoop job, for the one thread that watches it. */
public interface StageWatch extends Closeable {
  /** Hadoop's id of the job, and where to follow it. */
  String description();

  StageStatus poll() throws IOException, InterruptedException;

  /** How long to wait before the next poll, given the time that the job has taken. */
  long pollMillis(long elapsedMillis);

  /** Ends a job whose folder has been told to stop. */
  void kill() throws IOException;
}
