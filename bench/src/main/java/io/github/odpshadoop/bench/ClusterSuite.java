package io.github.odpshadoop.bench;

import io.github.odpshadoop.bench.timing.Race;
import io.github.odpshadoop.bench.timing.Tables;
import io.github.odpshadoop.bench.timing.Timing;
import java.util.ArrayList;
import java.util.List;

/** The core workloads on HDFS and YARN, with every task in a JVM of its own. */
final class ClusterSuite implements Suite {
  @Override
  public List<String> workloads() {
    return Suite.names(Workload.CORE);
  }

  @Override
  public void run(Bench bench) throws Exception {
    Options options = bench.options;
    long size = options.rowsOr(Bench.USUAL_ROWS);
    List<String> settings = taskSettings(options);
    List<Race.Result> results = new ArrayList<>();
    try (Cluster cluster = Cluster.start(bench.commands)) {
      Drivers drivers = new Drivers(cluster.environment());
      Console console =
          new Console(
              bench.commands, cluster.consoleOptions(), Words.of(settings, options.settings));
      for (Workload workload : options.select(Workload.CORE)) {
        results.add(
            options
                .race()
                .run(
                    workload.name(),
                    drivers.ours(workload, size, cluster.withTaskCpu(console::jar)),
                    () ->
                        drivers.hand(
                            workload, size, cluster.withTaskCpu(hand(bench, cluster, settings)))));
      }
    }
    Tables.compareWithMean(
        "MiniCluster, task CPU time, " + Bench.rows(size),
        "Hand port",
        results,
        Timing::taskCpuSeconds);
    Tables.compareWithMean(
        "MiniCluster, wall time, " + Bench.rows(size), "Hand port", results, Timing::seconds);
  }

  /** Gives both sides' tasks the same heap and collector. */
  private static List<String> taskSettings(Options options) {
    List<String> settings = new ArrayList<>();
    for (String phase : List.of("map", "reduce")) {
      settings.add("mapreduce." + phase + ".memory.mb=" + options.heapMb * 5 / 4);
      settings.add("mapreduce." + phase + ".java.opts=" + String.join(" ", options.memoryFlags()));
    }
    return settings;
  }

  private static Drivers.Launcher hand(Bench bench, Cluster cluster, List<String> settings)
      throws Exception {
    RivalJvm jvm = bench.handJvm().withClassPathEntry(cluster.confDirectory());
    List<String> generic = settings.stream().map(setting -> "-D" + setting).toList();
    return command ->
        jvm.launch(Words.of(command.subList(0, 1), generic, command.subList(1, command.size())));
  }
}
