package io.github.odpshadoop.hadoop.submit;

import io.github.odpshadoop.hadoop.exchange.JobRecord;
import java.util.concurrent.CompletionStage;

/** A submitted job of either kind. */
public interface Run {
  /** Completes, always normally, when the job has ended. */
  CompletionStage<JobRecord> ending();

  /** Returns at once. A job that is already committing succeeds all the same. */
  void killJob();
}
