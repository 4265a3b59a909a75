package io.github.odpshadoop.bench;

import io.github.odpshadoop.bench.timing.Race;
import io.github.odpshadoop.bench.timing.Tables;
import io.github.odpshadoop.bench.timing.Timing;
import java.util.List;

/** Jobs on the local engine, against their hand ports. */
record LocalSuite(String title, List<Workload> all) implements Suite {
  @Override
  public List<String> workloads() {
    return Suite.names(all);
  }

  @Override
  public void run(Bench bench) throws Exception {
    run(bench, bench.options.rowsOr(Bench.USUAL_ROWS));
  }

  List<Race.Result> run(Bench bench, long size) throws Exception {
    List<Race.Result> results = bench.race(bench.options.select(all), size);
    Tables.compareWithMean(title + ", " + Bench.rows(size), "Hand port", results, Timing::seconds);
    return results;
  }
}
