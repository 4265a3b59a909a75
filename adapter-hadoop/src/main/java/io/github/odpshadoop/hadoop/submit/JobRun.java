package io.github.odpshadoop.hadoop.submit;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.counter.Counters;
import com.aliyun.odps.mapred.JobStatus;
import com.aliyun.odps.mapred.RunningJob;
import com.aliyun.odps.mapred.conf.JobConf;
import io.github.odpshadoop.hadoop.engine.StageStatus;
import io.github.odpshadoop.hadoop.engine.StageWatch;
import io.github.odpshadoop.hadoop.exchange.JobRecord;
import io.github.odpshadoop.task.Tally;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** A submitted job. A thread of its own leads it through its stages and settles its end. */
public final class JobRun implements RunningJob {
  private final Translation job;
  private final Reporter reporter;
  private final Closeable keepAlive;
  private final CountDownLatch killRequest = new CountDownLatch(1);
  private final CompletableFuture<JobRecord> end = new CompletableFuture<>();
  private volatile boolean started;
  private volatile float mapProgress;
  private volatile float reduceProgress;

  private JobRun(Translation job) throws IOException {
    this.job = job;
    reporter = new Reporter(System.err, job.address.id, job.plan);
    keepAlive = job.outcome.keepAlive();
  }

  /** Checks a job and submits its first stage. */
  public static JobRun submit(JobConf conf) throws OdpsException {
    try {
      JobRun run = new JobRun(Translation.of(conf));
      run.start();
      Observers.submitted(run);
      return run;
    } catch (IOException e) {
      throw new OdpsException(e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new OdpsException("Interrupted while submitting a job", e);
    }
  }

  private void start() throws IOException, InterruptedException {
    StageWatch first;
    try {
      first = submitStage(0);
    } catch (IOException | InterruptedException | RuntimeException e) {
      keepAlive.close();
      job.outcome.removeFiles();
      throw e;
    }
    // Not a daemon, so that a job outlives a main method that does not wait for it.
    Thread monitor = new Thread(() -> lead(first), "odps-job-" + job.address.id);
    monitor.setDaemon(false);
    monitor.setContextClassLoader(JobRun.class.getClassLoader());
    ExitGuard.add(this);
    monitor.start();
  }

  private StageWatch submitStage(int stage) throws IOException, InterruptedException {

    ClassLoader drivers = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(job.engine.contextLoader());
    try {
      StageWatch watch = job.engine.submit(job.stage(stage));
      reporter.submitted(stage, job.engine.name(), watch.description());
      return watch;
    } finally {
      Thread.currentThread().setContextClassLoader(drivers);
    }
  }

  private void lead(StageWatch first) {
    JobRecord record =
        new JobRecord(
            job.address.id, JobStatus.FAILED, "The client ran out of memory", new Tally());
    try {
      record = settle(runStages(first));
    } catch (IOException | RuntimeException e) {
      record =
          new JobRecord(
              job.address.id,
              JobStatus.FAILED,
              "Cannot tell whether the job has committed: " + e,
              new Tally());
    } finally {
      IOUtils.closeQuietly(keepAlive);
      try {
        reporter.ended(record);
      } finally {
        ExitGuard.remove(this);
        end.complete(record);
      }
    }
  }

  /** Returns the status with which the last stage that ran has ended. */
  private StageStatus runStages(StageWatch first) throws IOException {
    try {
      StageStatus status = follow(first, 0);
      for (int stage = 1;
          stage < job.plan.stages() && status.state == StageStatus.State.SUCCEEDED;
          stage++) {
        if (killRequest.getCount() == 0 || job.folder.isStopped()) {
          return new StageStatus(StageStatus.State.KILLED, 0, 0, "");
        }
        status = follow(submitStage(stage), stage);
      }
      return status;
    } catch (IOException | InterruptedException | RuntimeException e) {
      // A job that is reported as failed must not commit later.
      job.folder.stop();
      return new StageStatus(
          StageStatus.State.FAILED, 0, 0, StringUtils.defaultIfEmpty(e.getMessage(), e.toString()));
    }
  }

  private StageStatus follow(StageWatch submitted, int stage)
      throws IOException, InterruptedException {
    try (StageWatch watch = submitted) {
      long startNanos = System.nanoTime();
      boolean stopping = false;
      for (StageStatus status = watch.poll(); ; status = watch.poll()) {
        if (status.hasEnded()) {
          return status;
        }
        long elapsedMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
        show(stage, status, elapsedMillis);
        if (stopping) {
          Thread.sleep(watch.pollMillis(0));
        } else if (killRequest.await(watch.pollMillis(elapsedMillis), TimeUnit.MILLISECONDS)) {
          stopping = true;
          job.folder.stop();
          // A commit that has begun takes a moment, and is left to finish.
          if (!job.folder.hasResult(job.plan.stages() - 1)) {
            watch.kill();
          }
        }
      }
    }
  }

  private void show(int stage, StageStatus status, long elapsedMillis) {
    started |= status.state == StageStatus.State.RUNNING;
    mapProgress = stage == 0 ? status.mapProgress : 1;
    reduceProgress = (stage + status.reduceProgress) / job.plan.stages();
    reporter.progress(status, mapProgress, reduceProgress, elapsedMillis);
  }

  private JobRecord settle(StageStatus last) throws IOException {
    JobRecord record = job.outcome.settle(last.state == StageStatus.State.KILLED);
    if (record.status == JobStatus.SUCCEEDED) {
      mapProgress = 1;
      reduceProgress = 1;
      return record;
    } else if (!record.diagnostics.isEmpty()) {
      return record;
    }
    boolean killed =
        record.status == JobStatus.KILLED
            && (last.state != StageStatus.State.FAILED || last.reason.isEmpty());
    return new JobRecord(
        record.id,
        killed ? JobStatus.KILLED : JobStatus.FAILED,
        killed
            ? "The job was killed"
            : StringUtils.defaultIfEmpty(
                last.reason, "Hadoop has failed the job; its log says why"),
        record.tally);
  }

  /** Completes, always normally, when the job has ended. */
  public CompletionStage<JobRecord> ending() {
    return end;
  }

  @Override
  public String getInstanceID() {
    return job.address.id;
  }

  @Override
  public boolean isComplete() {
    return end.isDone();
  }

  @Override
  public boolean isSuccessful() {
    return getJobStatus() == JobStatus.SUCCEEDED;
  }

  @Override
  public void waitForCompletion() {
    try {
      end.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for job " + job.address.id, e);
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public JobStatus getJobStatus() {
    return end.isDone() ? end.join().status : started ? JobStatus.RUNNING : JobStatus.PREP;
  }

  /** Returns at once. A job that is already committing succeeds all the same. */
  @Override
  public void killJob() {
    killRequest.countDown();
  }

  @Override
  public Counters getCounters() {
    return end.isDone() ? end.join().tally.counters() : new Counters();
  }

  @Override
  public String getDiagnostics() {
    return end.isDone() ? end.join().diagnostics : "";
  }

  @Override
  public float mapProgress() {
    return mapProgress;
  }

  @Override
  public float reduceProgress() {
    return reduceProgress;
  }
}
