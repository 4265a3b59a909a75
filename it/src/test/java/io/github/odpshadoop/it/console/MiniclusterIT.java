package io.github.odpshadoop.it.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.odpshadoop.it.support.Console;
import java.io.BufferedReader;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MiniclusterIT {
  @Test
  void servesTheConsoleUntilASignal(@TempDir Path directory) throws Exception {
    Process cluster = Console.in(directory).start("minicluster", "--dir", "cluster");
    try (BufferedReader out = cluster.inputReader(UTF_8)) {
      assertThat(out.readLine()).startsWith("ready");
      String statements = "create table t (k string); insert into t values ('on hdfs'); read t";
      assertThat(
              Console.in(directory)
                  .run("--hadoop-conf", "cluster/conf", "-e", statements)
                  .succeeded()
                  .out())
          .contains("| on hdfs ");
      assertThat(directory.resolve("odps-warehouse")).doesNotExist();
    } finally {
      cluster.destroy();
      assertThat(cluster.waitFor()).isIn(0, 143);
    }
  }
}
