package io.github.odpshadoop.bench.timing;

import java.io.IOException;
import java.util.concurrent.Callable;

/**
 * One side of a race.
 *
 * @param reset removes the output, outside the timed part
 * @param result reads what a run has left; it must equal the other side's
 */
public record Contender(Reset reset, Callable<Timing> run, Callable<?> result) {
  /** Work that is not timed. */
  public interface Reset {
    void run() throws IOException;
  }
}
