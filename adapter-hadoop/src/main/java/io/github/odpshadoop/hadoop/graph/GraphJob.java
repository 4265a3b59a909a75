package io.github.odpshadoop.hadoop.graph;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/** A job's place in a {@link JobGraph}. */
public final class GraphJob {
  final String name;
  final Work work;
  final Set<String> after = new LinkedHashSet<>();

  GraphJob(String name, Work work) {
    this.name = name;
    this.work = work;
  }

  /** Makes the job wait for the success of others, which may be added later. */
  public GraphJob after(String... names) {
    Collections.addAll(after, names);
    return this;
  }

  /** Chooses the job's queue on YARN. The local engine has none. */
  public GraphJob queue(String queue) {
    work.setQueue(queue);
    return this;
  }
}
