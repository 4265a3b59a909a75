package io.github.odpshadoop.hadoop.engine;

import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** Asks only the ResourceManager: {@link Job} would turn to a JobHistory server at the end. */
final class YarnWatch implements StageWatch {
  /** The share of an application master's progress that set-up takes, and the commit. */
  private static final float OVERHEAD = 0.05f;

  private final Job job;
  private final ApplicationId application;
  private final YarnClient yarn = YarnClient.createYarnClient();
  private final String trackingUrl;

  YarnWatch(Job job) throws IOException {
    this.job = job;
    JobID id = job.getJobID();
    application = ApplicationId.newInstance(Long.parseLong(id.getJtIdentifier()), id.getId());
    trackingUrl = job.getTrackingURL();
    yarn.init(job.getConfiguration());
    yarn.start();
  }

  @Override
  public String description() {
    return application
        + " in queue "
        + job.getConfiguration().get("mapreduce.job.queuename")
        + ", "
        + trackingUrl;
  }

  @Override
  public StageStatus poll() throws IOException {
    ApplicationReport report;
    try {
      report = yarn.getApplicationReport(application);
    } catch (YarnException e) {
      throw new IOException("YARN gives no report on " + application + ": " + e.getMessage(), e);
    }
    int phases = job.getNumReduceTasks() > 0 ? 2 : 1;
    // The application master reports the sum of both phases, which hardly overlap.
    float done = Math.max(0, (report.getProgress() - OVERHEAD) / (1 - 2 * OVERHEAD) * phases);
    return new StageStatus(
        state(report),
        Math.min(1, done),
        Math.min(1, Math.max(0, done - 1)),
        Objects.toString(report.getDiagnostics(), "").trim());
  }

  private static StageStatus.State state(ApplicationReport report) {
    FinalApplicationStatus status = report.getFinalApplicationStatus();
    if (status == FinalApplicationStatus.UNDEFINED) {
      return report.getYarnApplicationState() == YarnApplicationState.RUNNING
          ? StageStatus.State.RUNNING
          : StageStatus.State.WAITING;
    }
    return status == FinalApplicationStatus.SUCCEEDED
        ? StageStatus.State.SUCCEEDED
        : status == FinalApplicationStatus.KILLED
            ? StageStatus.State.KILLED
            : StageStatus.State.FAILED;
  }

  @Override
  public long pollMillis(long elapsedMillis) {
    return Math.min(100 + elapsedMillis / 200, 2_000);
  }

  @Override
  public void kill() throws IOException {
    try {
      yarn.killApplication(application);
    } catch (YarnException e) {
      throw new IOException("YARN does not kill " + application + ": " + e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    yarn.close();
    job.getCluster().close();
  }
}
