package io.github.odpshadoop.hadoop.engine;

import io.github.odpshadoop.plan.JobPlan;
import io.github.odpshadoop.plan.NodePlan;
import java.time.ZoneId;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** Sizes a stage's containers, and gives their JVMs the driver's time zone and UTF-8. */
final class TaskJvms {
  /** Leaves the 1024 MB of heap that a task has on MaxCompute. */
  private static final int MIN_CONTAINER_MEGABYTES = 1536;

  private static final double HEAP_SHARE = 0.8;

  private TaskJvms() {}

  static void configure(Configuration conf, JobPlan plan, int stage) {
    size(
        conf,
        plan,
        stage == 0 ? plan.nodes.get(0) : null,
        MRJobConfig.MAP_MEMORY_MB,
        MRJobConfig.MAP_JAVA_OPTS);
    if (stage + 1 < plan.nodes.size()) {
      size(
          conf,
          plan,
          plan.nodes.get(stage + 1),
          MRJobConfig.REDUCE_MEMORY_MB,
          MRJobConfig.REDUCE_JAVA_OPTS);
    }
    // In uber mode, tasks run in the application master.
    String master =
        conf.get(MRJobConfig.MR_AM_COMMAND_OPTS, MRJobConfig.DEFAULT_MR_AM_COMMAND_OPTS);
    conf.set(MRJobConfig.MR_AM_COMMAND_OPTS, master + locale());
  }

  /** MaxCompute's settings beat Hadoop's in the job, which beat the cluster's. */
  private static void size(
      Configuration conf,
      JobPlan plan,
      @Nullable NodePlan node,
      String memoryKey,
      String flagsKey) {
    int heap = node == null ? 0 : node.heapMegabytes;
    int container = node == null ? 0 : node.containerMegabytes;
    if (container == 0) {
      container = conf.getInt(memoryKey, 0);
      if (!plan.properties.containsKey(memoryKey)) {
        container = Math.max(container, MIN_CONTAINER_MEGABYTES);
      }
    }
    container = Math.max(container, (int) Math.ceil(heap / HEAP_SHARE));
    String flags = conf.get(flagsKey, conf.get("mapred.child.java.opts", ""));
    if (heap > 0 || !plan.properties.getOrDefault(flagsKey, "").contains("-Xmx")) {
      // The cluster's initial size could exceed our maximum.
      flags =
          flags.replaceAll("-Xm[sx]\\S+", "")
              + " -Xmx"
              + (heap > 0 ? heap : (int) (container * HEAP_SHARE))
              + "m";
    }
    conf.setInt(memoryKey, container);
    conf.set(flagsKey, flags + locale());
  }

  private static String locale() {
    return " -Dfile.encoding=UTF-8 -Duser.timezone=" + ZoneId.systemDefault().getId();
  }
}
