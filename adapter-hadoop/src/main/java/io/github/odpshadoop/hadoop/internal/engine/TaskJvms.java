package io.github.odpshadoop.hadoop.internal.engine;

import io.github.odpshadoop.hadoop.internal.access.Kerberos;
import io.github.odpshadoop.hadoop.internal.compat.HadoopInternals;
import io.github.odpshadoop.internal.plan.JobPlan;
import io.github.odpshadoop.internal.plan.NodePlan;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Sizes a stage's containers, and gives their JVMs UTF-8. */
public final class TaskJvms {
  /** Leaves the 1024 MB of heap that a task has on MaxCompute. */
  private static final int MIN_CONTAINER_MEGABYTES = 1536;

  private static final double HEAP_SHARE = 0.8;

  /** Hadoop allocates its sort buffer whole, and most of the heap is for the user's code. */
  private static final double SORT_SHARE = 0.25;

  /** For drivers too, and so for local tasks. odpscmd opens these, and old libraries need them. */
  public static final String USER_OPENS =
      "--add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.net=ALL-UNNAMED"
          + " --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED"
          + " --add-opens=java.base/jdk.internal.loader=ALL-UNNAMED";

  /** With what Hadoop needs on Java 17, in a form that Java 8 ignores. */
  private static final String OPENS =
      " -XX:+IgnoreUnrecognizedVMOptions "
          + USER_OPENS
          + " --add-exports=java.base/sun.net.dns=ALL-UNNAMED --add-exports=java.base/sun.net.util=ALL-UNNAMED";

  /** A mapper's container may hold two JVMs, and YARN's virtual memory check counts both. */
  private static final String SMALL_RESERVATIONS =
      "-XX:CompressedClassSpaceSize=128m -XX:ReservedCodeCacheSize=96m ";

  private static final String UTF_8 = " -Dfile.encoding=UTF-8";

  private TaskJvms() {}

  static void configure(Configuration conf, JobPlan plan, int stage) {
    Map<String, String> job = plan.properties;
    NodePlan mapper = stage == 0 ? plan.nodes.get(0) : null;
    int heap = size(conf, job, mapper, MRJobConfig.MAP_MEMORY_MB, MRJobConfig.MAP_JAVA_OPTS);
    boolean shuffles = stage + 1 < plan.nodes.size();
    if (shuffles) {
      heap = fitSortBuffer(conf, job, heap);
    }
    int container = conf.getInt(MRJobConfig.MAP_MEMORY_MB, 0);
    if (shuffles) {
      NodePlan reducer = plan.nodes.get(stage + 1);
      int reduceHeap =
          size(conf, job, reducer, MRJobConfig.REDUCE_MEMORY_MB, MRJobConfig.REDUCE_JAVA_OPTS);
      heap = Math.max(heap, reduceHeap);
      container = Math.max(container, conf.getInt(MRJobConfig.REDUCE_MEMORY_MB, 0));
    }
    // Tasks then run in the application master, but only if they fit it.
    if (conf.getBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, false)) {
      int master = conf.getInt(MRJobConfig.MR_AM_VMEM_MB, MRJobConfig.DEFAULT_MR_AM_VMEM_MB);
      conf.setInt(MRJobConfig.MR_AM_VMEM_MB, Math.max(master, container));
      String flags =
          conf.get(MRJobConfig.MR_AM_COMMAND_OPTS, MRJobConfig.DEFAULT_MR_AM_COMMAND_OPTS);
      conf.set(
          MRJobConfig.MR_AM_COMMAND_OPTS,
          (NodePlan.maxHeapMegabytes(flags) < heap ? withHeap(flags, heap) : flags) + UTF_8);
    }
    if (UserGroupInformation.isSecurityEnabled()) {
      Kerberos.allowLocalShuffle(conf);
    }
    addOpens(conf);
    // In front, so that the site's and the job's flags win.
    conf.set(
        HadoopInternals.MAP_ADMIN_FLAGS,
        SMALL_RESERVATIONS + conf.get(HadoopInternals.MAP_ADMIN_FLAGS));
  }

  /**
   * Lets a job start on nodes of any Hadoop and any Java. A client of Hadoop 3.4 would put {@code
   * <ADD_OPENS>} in the commands, which the shell of an older node takes for a redirection.
   */
  public static void addOpens(Configuration conf) {
    conf.setBoolean("mapreduce.jvm.add-opens-as-default", false);
    // Jobs seldom replace these keys, as they do those that hold the heap's size.
    appendOpens(conf, MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, "");
    appendOpens(conf, HadoopInternals.MAP_ADMIN_FLAGS, HadoopInternals.DEFAULT_ADMIN_FLAGS);
    appendOpens(conf, HadoopInternals.REDUCE_ADMIN_FLAGS, HadoopInternals.DEFAULT_ADMIN_FLAGS);
  }

  private static void appendOpens(Configuration conf, String key, String defaultFlags) {
    conf.set(key, conf.get(key, defaultFlags).replace(OPENS, "") + OPENS);
  }

  /** MaxCompute's settings beat Hadoop's in the job, which beat the cluster's. Returns the heap. */
  private static int size(
      Configuration conf,
      Map<String, String> job,
      @Nullable NodePlan node,
      String memoryKey,
      String flagsKey) {
    String flags = conf.get(flagsKey, conf.get("mapred.child.java.opts", ""));
    int heap = node == null ? 0 : node.heapMegabytes;
    int container = node == null ? 0 : node.containerMegabytes;
    if (container == 0) {
      container = conf.getInt(memoryKey, 0);
      if (container <= 0 || !job.containsKey(memoryKey)) {
        container = Math.max(container, MIN_CONTAINER_MEGABYTES);
      }
    }
    container = Math.max(container, (int) Math.ceil(heap / HEAP_SHARE));
    if (heap == 0) {
      heap = (int) (container * HEAP_SHARE);
    }
    conf.setInt(memoryKey, container);
    conf.set(flagsKey, withHeap(flags, heap) + UTF_8);
    return heap;
  }

  /** The cluster's sort buffer was chosen for a heap that we have replaced. Returns the heap. */
  private static int fitSortBuffer(Configuration conf, Map<String, String> job, int heap) {
    int share = Math.max(1, (int) (heap * SORT_SHARE));
    int excess = conf.getInt(MRJobConfig.IO_SORT_MB, 0) - share;
    if (excess <= 0) {
      return heap;
    } else if (!conf.getFinalParameters().contains(MRJobConfig.IO_SORT_MB)) {
      if (!job.containsKey(MRJobConfig.IO_SORT_MB) && !job.containsKey("io.sort.mb")) {
        conf.setInt(MRJobConfig.IO_SORT_MB, share);
      }
      return heap;
    }
    // The nodes would ignore our value, so the heap must give way. The buffer is one array, and
    // the serial and parallel collectors keep it in the old generation, two thirds of the heap.
    int larger = heap + excess * 3 / 2;
    int container = conf.getInt(MRJobConfig.MAP_MEMORY_MB, 0);
    conf.setInt(
        MRJobConfig.MAP_MEMORY_MB, Math.max(container, (int) Math.ceil(larger / HEAP_SHARE)));
    conf.set(MRJobConfig.MAP_JAVA_OPTS, withHeap(conf.get(MRJobConfig.MAP_JAVA_OPTS), larger));
    return larger;
  }

  private static String withHeap(String flags, int megabytes) {
    // The cluster's initial size or young generation could exceed our maximum.
    return flags.replaceAll("-Xm[snx]\\S+", "").trim() + " -Xmx" + megabytes + "m";
  }
}
