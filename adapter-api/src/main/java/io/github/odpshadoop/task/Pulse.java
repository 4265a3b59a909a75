package io.github.odpshadoop.task;

import java.util.concurrent.CancellationException;

/**
 * Lets a supervising thread see that a task is alive, and stop it, at almost no cost per record.
 */
public final class Pulse implements Runnable {
  private volatile boolean beaten;
  private volatile boolean cancelled;

  /** Called by the task on every sign of life. */
  @Override
  public void run() {
    if (!beaten) {
      if (cancelled) {
        throw new CancellationException("The task has been stopped");
      }
      beaten = true;
    }
  }

  /** Whether the task has shown life since the last call. */
  public boolean take() {
    boolean seen = beaten;
    beaten = false;
    return seen;
  }

  /** Makes the task's next sign of life throw. */
  public void cancel() {
    cancelled = true;
    beaten = false;
  }
}
