package io.github.odpshadoop.it.fault;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.stream.Stream;

/** Finds and kills processes that this JVM has started, itself or through its MiniCluster. */
final class Processes {
  private Processes() {}

  /** The JVM below {@code parent} whose arguments hold all the texts. */
  static Optional<ProcessHandle> jvm(ProcessHandle parent, String... texts) {
    return parent
        .descendants()
        .filter(process -> process.info().command().orElse("").endsWith("/java"))
        .filter(
            process -> Stream.of(texts).allMatch(process.info().commandLine().orElse("")::contains))
        .findFirst();
  }

  /** Sends SIGKILL. */
  static void kill(ProcessHandle process) {
    assertThat(process).isNotEqualTo(ProcessHandle.current());
    process.destroyForcibly();
  }

  /** An orphan that nobody reaps stays "alive", but has no command any more. */
  static void awaitEnd(ProcessHandle process) throws InterruptedException {
    while (process.isAlive() && process.info().command().isPresent()) {
      Thread.sleep(20);
    }
  }
}
