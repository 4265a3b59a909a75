package io.github.odpshadoop.it.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.odpshadoop.it.support.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A MiniCluster that needs another release, JDK or environment than the shared one. */
final class ClusterProcess implements AutoCloseable {
  final Path confDir;
  private final Process process;

  ClusterProcess(Command launcher, Path directory, List<String> options) throws IOException {
    confDir = directory.resolve("conf");
    process =
        launcher.start(
            Stream.concat(Stream.of("--dir", directory.toString()), options.stream())
                .toArray(String[]::new));
    String line = process.inputReader(UTF_8).readLine();
    if (line == null) {
      throw new IOException(new String(process.getErrorStream().readAllBytes(), UTF_8));
    }
    assertThat(line).startsWith("ready");
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
