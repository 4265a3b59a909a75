package io.github.odpshadoop.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.odpshadoop.bench.data.Digest;
import io.github.odpshadoop.bench.timing.Contender;
import io.github.odpshadoop.bench.timing.Timing;
import io.github.odpshadoop.hadoop.env.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs both drivers of each workload in this JVM, on a little data. */
class WorkloadTest {
  private static final long ROWS = 2000;

  @TempDir static Path directory;
  private static Drivers drivers;

  @BeforeAll
  static void openWarehouse() throws IOException {
    String warehouse = directory.resolve("warehouse").toUri().toString();
    System.setProperty(Environment.WAREHOUSE, warehouse);
    System.setProperty(Environment.ENGINE, Environment.LOCAL);
    drivers = new Drivers(Environment.of(System::getProperty));
  }

  static Stream<Named<Workload>> workloads() {
    return Stream.concat(Workload.CORE.stream(), Workload.WIDE.stream())
        .map(
            workload ->
                Named.of(workload.name(), workload.withReducers(Math.min(2, workload.reducers()))));
  }

  @ParameterizedTest
  @MethodSource("workloads")
  void theJobAndItsHandPortWriteTheSameRows(Workload workload) throws Exception {
    Digest.Value ours = result(drivers.ours(workload, ROWS, WorkloadTest::callMain));
    Digest.Value hand = result(drivers.hand(workload, ROWS, WorkloadTest::callMain));

    assertThat(ours).isEqualTo(hand);
    assertThat(ours.rows()).isGreaterThan(10);
  }

  private static Digest.Value result(Contender contender) throws Exception {
    contender.reset().run();
    contender.run().call();
    return (Digest.Value) contender.result().call();
  }

  private static Timing callMain(List<String> command) throws ReflectiveOperationException {
    Object arguments = command.stream().skip(1).toArray(String[]::new);
    Class.forName(command.get(0)).getMethod("main", String[].class).invoke(null, arguments);
    return new Timing(0);
  }
}
