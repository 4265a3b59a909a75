package io.github.odpshadoop.bench;

import io.github.odpshadoop.bench.timing.Race;
import io.github.odpshadoop.bench.timing.Tables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A suite at a tenth of its size, at its size and at ten times that, all in the same heap. */
record ScalingSuite(LocalSuite suite) implements Suite {
  @Override
  public List<String> workloads() {
    return suite.workloads();
  }

  @Override
  public void run(Bench bench) throws Exception {
    long middle = bench.options.rowsOr(Bench.USUAL_ROWS);
    List<String> columns = new ArrayList<>(List.of("Workload"));
    Map<String, List<Double>> nanosPerRow = new LinkedHashMap<>();
    for (long size : List.of(Math.max(1, middle / 10), middle, middle * 10)) {
      columns.add(Bench.rows(size));
      for (Race.Result result : suite.run(bench, size)) {
        nanosPerRow
            .computeIfAbsent(result.name(), name -> new ArrayList<>())
            .add(result.ours().seconds() * 1e9 / size);
      }
    }
    columns.add("Largest over middle");
    Tables.head("Our nanoseconds per row", columns);
    nanosPerRow.forEach(
        (name, figures) -> {
          figures.add(figures.get(2) / figures.get(1));
          Tables.row(name, figures);
        });
  }
}
