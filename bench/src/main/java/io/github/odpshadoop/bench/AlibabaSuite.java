package io.github.odpshadoop.bench;

import io.github.odpshadoop.bench.data.Input;
import io.github.odpshadoop.bench.data.OdpsTables;
import io.github.odpshadoop.bench.data.StudioWarehouse;
import io.github.odpshadoop.bench.data.TextFiles;
import io.github.odpshadoop.bench.timing.Contender;
import io.github.odpshadoop.bench.timing.Race;
import io.github.odpshadoop.bench.timing.Tables;
import io.github.odpshadoop.bench.timing.Timing;
import io.github.odpshadoop.hadoop.env.Environment;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The same jar on our local engine and on Alibaba's {@code odps-mapred-local}. */
final class AlibabaSuite implements Suite {
  /** That runner holds the whole shuffle in memory. */
  private static final long USUAL_ROWS = 1_000_000;

  @Override
  public List<String> workloads() {
    return Suite.names(Workload.CORE);
  }

  @Override
  public void run(Bench bench) throws Exception {
    long size = bench.options.rowsOr(USUAL_ROWS);
    StudioWarehouse warehouse = new StudioWarehouse(bench.directory.resolve("studio"));
    List<Race.Result> results = new ArrayList<>();
    // The SDK needs an endpoint. It gets a port of ours on which nothing listens.
    try (Socket endpoint = new Socket()) {
      endpoint.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      for (Workload workload : bench.options.select(Workload.CORE)) {
        results.add(
            bench
                .options
                .race()
                .run(
                    workload.name(),
                    bench.drivers.ours(workload, size, bench.console::jar),
                    () -> {
                      RivalJvm jvm = jvm(bench, warehouse, endpoint.getLocalPort());
                      return new Contender(
                          () -> fill(bench, warehouse, workload, size),
                          () -> jvm.launch(Drivers.odpsCommand(workload, size)),
                          () ->
                              TextFiles.digest(
                                  warehouse.directory(OdpsTables.RESULT),
                                  workload.columns(),
                                  workload.sortColumn()));
                    }));
      }
    }
    Tables.compareWithMean(
        "Against Alibaba's local runner, " + Bench.rows(size), "Alibaba", results, Timing::seconds);
  }

  private static RivalJvm jvm(Bench bench, StudioWarehouse warehouse, int port) throws Exception {
    return bench
        .rivalJvm(List.of(Console.JOBS_JAR.toString(), classPath(bench)))
        .with(
            List.of(
                "-Dodps.runner.mode=local",
                "-Dodps.runner.warehouseDir=" + warehouse.root(),
                "-Dodps.mapred.local.download.mode=never",
                "-Dodps.mapred.local.temp.retain=false",
                "-Dodps.project.name=" + Environment.DEFAULT_PROJECT,
                "-Dodps.end.point=http://localhost:" + port,
                "-Dodps.access.id=none",
                "-Dodps.access.key=none"))
        .sharingClasses(
            "alibaba",
            () -> {
              fill(bench, warehouse, Workload.WORD_COUNT, Bench.SMALL_ROWS);
              return Drivers.odpsCommand(Workload.WORD_COUNT, Bench.SMALL_ROWS);
            });
  }

  private static String classPath(Bench bench) throws IOException, InterruptedException {
    Path project = Options.CHECKOUT.resolve("bench/alibaba");
    Path file = project.resolve("target/classpath.txt");
    if (!Files.exists(file)) {
      System.err.println("Fetching Alibaba's runner");
      bench.commands.time(
          List.of("mvn", "-B", "-q", "-f", project.toString(), "dependency:build-classpath"));
    }
    return Files.readString(file).strip();
  }

  private static void fill(Bench bench, StudioWarehouse warehouse, Workload workload, long size)
      throws IOException {
    warehouse.clear();
    warehouse.addEmpty(OdpsTables.RESULT, workload.columns());
    for (Input input : workload.inputs(size)) {
      warehouse.add(input.name(), input.dataset().columns(), bench.text(input));
    }
  }
}
