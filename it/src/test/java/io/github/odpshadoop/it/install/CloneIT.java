package io.github.odpshadoop.it.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.odpshadoop.it.support.Checkout;
import io.github.odpshadoop.it.support.Command;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Long, since it builds the last commit once more, and so needs git too. */
@Tag("long")
class CloneIT {
  @Test
  void aFreshCloneRunsTheWordCount(@TempDir Path directory) throws Exception {
    new Command(directory, "git", "clone", "--quiet", "file://" + Checkout.root(), "clone")
        .run()
        .succeeded();
    Path clone = directory.resolve("clone");

    Command.Result result =
        new Command(clone, clone.resolve("bin/odps-hadoop").toString())
            .run("-f", "examples/wordcount.sql")
            .succeeded();

    assertThat(result.out())
        .containsPattern("\\| hello +\\| 1 +\\|")
        .containsPattern("\\| odps +\\| 1 +\\|");
    assertThat(new Command(clone, "git", "status", "--porcelain").run().out()).isEmpty();
  }
}
