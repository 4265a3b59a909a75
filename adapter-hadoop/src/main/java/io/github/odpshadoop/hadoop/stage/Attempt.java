package io.github.odpshadoop.hadoop.stage;

import com.aliyun.odps.counter.Counter;
import com.aliyun.odps.counter.CounterGroup;
import io.github.odpshadoop.bytes.Bytes;
import io.github.odpshadoop.hadoop.exchange.JobAddress;
import io.github.odpshadoop.hadoop.exchange.JobFolder;
import io.github.odpshadoop.hadoop.exchange.JobSpec;
import io.github.odpshadoop.hadoop.exchange.Yield;
import io.github.odpshadoop.task.Tally;
import io.github.odpshadoop.task.TaskRunner;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.PrivilegedAction;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * Runs a task's work on a thread of its own while Hadoop's thread watches it. So even code that
 * never returns is timed out or stopped, and on the local engine too.
 */
final class Attempt {
  private static final long WATCH_MILLIS = 100;
  private static final long GRACE_MILLIS = 2_000;

  /** Small enough for the collector to move, large enough to describe an OutOfMemoryError. */
  private static final int RESERVE_BYTES = 256 << 10;

  /** Runs instances and returns the number of the first. */
  interface Work {
    int run(HadoopHost host, TaskRunner runner) throws IOException, InterruptedException;
  }

  /** Tells Hadoop how far the work is. */
  interface Progress {
    void report(TaskRunner runner) throws IOException, InterruptedException;
  }

  private final TaskAttemptContext context;
  private final JobFolder folder;
  private final JobSpec spec;
  private final HadoopHost host;
  private final TaskRunner runner;

  /** The local job runner neither retries a task nor stops the others when one has failed. */
  private final boolean local;

  private final AtomicReference<byte[]> reserve = new AtomicReference<>(new byte[RESERVE_BYTES]);
  private volatile @Nullable Yield produced;
  private volatile @Nullable String failure;
  private volatile boolean closing;

  Attempt(TaskAttemptContext context) throws IOException {
    this.context = context;
    JobAddress address = JobAddress.of(context.getConfiguration());
    local = address.localDirectory() != null;
    folder = new JobFolder(address, context.getConfiguration());
    spec = folder.spec();
    host = new HadoopHost(context, address, folder, spec);
    runner = new TaskRunner(host, host.pulse);
  }

  void run(Work work, Progress progress) throws IOException, InterruptedException {
    checkNotStopped();
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    Thread worker =
        new Thread(
            () -> user.doAs((PrivilegedAction<Boolean>) () -> work(work)),
            context.getTaskAttemptID().toString());
    worker.setDaemon(true);
    worker.start();
    String problem;
    try {
      problem = watch(worker, progress);
    } finally {
      if (worker.isAlive()) {
        host.pulse.cancel();
        worker.interrupt();
        worker.join(GRACE_MILLIS);
      }
    }
    Yield result = produced;
    if (problem != null || result == null) {
      throw fail(problem != null ? problem : Diagnostics.subject(runner) + " ran out of memory");
    }
    try {
      folder.report(context.getTaskAttemptID(), result);
    } catch (IOException e) {
      throw fail(Diagnostics.of(runner, e));
    }
    if (spec.handedOver) {
      copyCounters(result.tally);
    }
  }

  private boolean work(Work work) {
    try {
      Yield result;
      try (HadoopHost unused = host) {
        result = new Yield(work.run(host, runner));
        closing = true;
      }
      host.addFilesTo(result);
      result.tally.add(runner.tally());
      produced = result;
    } catch (Throwable e) {
      reserve.set(Bytes.EMPTY);
      failure = Diagnostics.of(runner, e);
    }
    return true;
  }

  /** Waits for the worker, and returns what has gone wrong, if anything. */
  private @Nullable String watch(Thread worker, Progress progress)
      throws IOException, InterruptedException {
    long lastLife = System.nanoTime();
    for (worker.join(WATCH_MILLIS); worker.isAlive(); worker.join(WATCH_MILLIS)) {
      checkNotStopped();
      progress.report(runner);
      context.progress();
      // The time that a disk takes to sync is not the user's.
      if (host.pulse.take() || closing) {
        lastLife = System.nanoTime();
      } else if (System.nanoTime() - lastLife
          > TimeUnit.SECONDS.toNanos(spec.plan.timeoutSeconds)) {
        return Diagnostics.ofTimeout(runner, worker, spec.plan.timeoutSeconds);
      }
    }
    return failure;
  }

  private void checkNotStopped() throws IOException {
    if (local && folder.isStopped()) {
      throw new InterruptedIOException("The job has been stopped");
    }
  }

  private IOException fail(String diagnostics) {
    IOException error = new IOException(diagnostics);
    try {
      checkNotStopped();
      try (Closeable unused = local ? folder::stop : null) {
        folder.reportFailure(context.getTaskAttemptID(), diagnostics);
      }
    } catch (IOException e) {
      error.addSuppressed(e);
    }
    return error;
  }

  private void copyCounters(Tally tally) {
    for (CounterGroup group : tally.counters()) {
      for (Counter counter : group) {
        context.getCounter(group.getName(), counter.getName()).increment(counter.getValue());
      }
    }
  }
}
