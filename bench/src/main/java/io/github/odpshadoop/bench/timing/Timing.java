package io.github.odpshadoop.bench.timing;

/**
 * What one run took.
 *
 * @param taskCpuSeconds is measured only on a cluster, and 0 elsewhere
 */
public record Timing(double seconds, double taskCpuSeconds) {
  public Timing(double seconds) {
    this(seconds, 0);
  }
}
