package io.github.odpshadoop.it.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.odpshadoop.it.support.Command;
import io.github.odpshadoop.it.support.MavenProject;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.io.TempDir;

/** The kit as the one test dependency of a project whose Surefire has no configuration. */
class SeparateProjectIT {
  private static final String ALIBABAS_RUNNER =
      """
      <dependency>
        <groupId>com.aliyun.odps</groupId>
        <artifactId>odps-mapred-local</artifactId>
        <version>0.47.0-public</version>
      </dependency>
      """;

  @TempDir Path directory;

  @Test
  void testsADriverOnBothEngines() throws Exception {
    Command.Result result = MavenProject.copy("testkit", directory).run("test").succeeded();

    assertThat(result.out())
        .contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0")
        .doesNotContain(" INFO ");
    assertThat(result.out() + result.err()).contains("job_local", "application_");
  }

  @Test
  void namesAlibabasRunnerIfItComesFirst() throws Exception {
    assertAdvice(
        "<dependencies>",
        "<dependencies>" + ALIBABAS_RUNNER,
        "Exclude the dependency com.aliyun.odps:odps-mapred-local");
  }

  @Test
  void namesAnSdkThatIsTooOld() throws Exception {
    assertAdvice(
        "0.52.2-public", "0.36.4-public", "com.aliyun.odps:odps-sdk-* 0.52.2-public or later");
  }

  private void assertAdvice(String inPom, String replacement, String advice) throws Exception {
    MavenProject project = MavenProject.copy("testkit", directory);
    Path pom = project.directory().resolve("pom.xml");
    Files.writeString(pom, Files.readString(pom).replace(inPom, replacement));

    Command.Result result = project.run("test");

    assertThat(result.status()).isNotZero();
    assertThat(result.out()).contains(ExtensionConfigurationException.class.getName(), advice);
  }
}
