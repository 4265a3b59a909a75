package io.github.odpshadoop.cli.statement;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.odpshadoop.cli.TestConsole;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResourcesTest {
  private TestConsole console;

  @BeforeEach
  void start(@TempDir Path directory) throws IOException {
    console = new TestConsole(directory);
    console.write("my data/a.txt", "abc");
    console.write("lib/x.jar", "jar");
  }

  @Test
  void addsDescribesAndGetsAFile() throws IOException {
    assertThat(console.run("add file 'my data/a.txt' comment 'my note'").err())
        .isEqualTo("OK: Resource 'a.txt' have been created.\n");
    assertThat(console.run("desc resource A.TXT").out().replaceAll(" +", " "))
        .contains(
            "Type FILE", "Comment my note", "Size 3", "Md5sum 900150983cd24fb0d6963f7d28e17f72");
    console.run("get resource default:a.txt lib; get resource a.txt new/b.txt");
    assertThat(console.read("lib/a.txt") + console.read("new/b.txt")).isEqualTo("abcabc");
  }

  @Test
  void replacesOnlyWhenAsked() throws IOException {
    console.run("add jar lib\\x.jar");
    console.write("lib/x.jar", "new");
    assertThat(console.failure("add jar lib/x.jar")).contains("x.jar");
    assertThat(console.run("ADD JAR lib/x.jar -F; get resource x.jar out").err())
        .contains("have been updated.");
    assertThat(console.read("out")).isEqualTo("new");
  }

  @Test
  void listsAndDrops() {
    console.run(
        "create table t (k string) partitioned by (p string); alter table t add partition (p=1); add table t partition (p=1) as r; create resource archive lib/x.jar y.zip -c note");
    TestConsole.Result listed = console.run("list resources");
    assertThat(listed.out())
        .hasLineCount(3)
        .startsWith("Resource Name         Owner                 Creation Time")
        .contains("default.t partition(p=1)", "archive ");
    assertThat(listed.err()).isEqualTo("2 resources\n");
    assertThat(console.run("drop resource r; delete resource r; ls resources like 'y%'").err())
        .isEqualTo("OK\nResource not found : r\n1 resources\n");
  }

  @Test
  void namesWhatIsWrong() {
    assertThat(console.failure("add jar gone.jar")).isEqualTo("FAILED: File not exist: gone.jar");
    assertThat(console.failure("add jar lib/x.jar as x")).contains("must end in .jar");
    assertThat(console.failure("add file lib/x.jar as ../x")).contains("slash");
    assertThat(console.failure("add file lib")).contains("is a directory");
    assertThat(console.failure("add table gone")).contains("default.gone");
    assertThat(console.failure("desc resource gone"))
        .isEqualTo("FAILED: Resource not found : gone");
  }
}
