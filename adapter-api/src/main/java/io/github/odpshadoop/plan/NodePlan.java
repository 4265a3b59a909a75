package io.github.odpshadoop.plan;

import org.jspecify.annotations.Nullable;

/** A mapper or a reducer, and where its pairs go. */
public final class NodePlan {
  public final String className;

  /** The memory that the job asks for, or 0. */
  public final int containerMegabytes;

  public final int heapMegabytes;

  /** Null for the last node. */
  public final @Nullable ShufflePlan shuffle;

  NodePlan(
      String className, int containerMegabytes, int heapMegabytes, @Nullable ShufflePlan shuffle) {
    this.className = className;
    this.containerMegabytes = containerMegabytes;
    this.heapMegabytes = heapMegabytes;
    this.shuffle = shuffle;
  }
}
