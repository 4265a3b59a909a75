package io.github.odpshadoop.bench;

import java.util.List;

/** A group of measurements that prints its own tables. */
interface Suite {
  /** The names by which its workloads can be selected. */
  List<String> workloads();

  void run(Bench bench) throws Exception;

  static List<String> names(List<Workload> workloads) {
    return workloads.stream().map(Workload::name).toList();
  }
}
