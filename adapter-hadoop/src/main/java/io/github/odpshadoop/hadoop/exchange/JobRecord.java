package io.github.odpshadoop.hadoop.exchange;

import com.aliyun.odps.mapred.JobStatus;
import io.github.odpshadoop.task.Tally;

/** How a job has ended. */
public final class JobRecord {
  public final String id;
  public final JobStatus status;

  /** The cause of a failure, as far as tasks or the commit have named one. */
  public final String diagnostics;

  /** Empty unless the job has succeeded. */
  public final Tally tally;

  public final long endMillis;

  /** Records an end that has just come. */
  public JobRecord(String id, JobStatus status, String diagnostics, Tally tally) {
    this.id = id;
    this.status = status;
    this.diagnostics = diagnostics;
    this.tally = tally;
    endMillis = System.currentTimeMillis();
  }
}
