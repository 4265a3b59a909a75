package io.github.odpshadoop.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.odpshadoop.cli.TestConsole.Result;
import io.github.odpshadoop.cli.session.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
  private TestConsole console;

  @BeforeEach
  void start(@TempDir Path directory) {
    console = new TestConsole(directory);
  }

  @Test
  void aSyntaxErrorAnywhereStopsTheScriptBeforeItStarts() throws IOException {
    console.write("a.sql", "create table t (k string);\r\n-- fine\r\ncreate table u (k strnig);");
    Result result = console.command("-f", "a.sql");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err())
        .startsWith("FAILED: a.sql, line 3, column 19: expected a type")
        .hasLineCount(1);
    assertThat(console.failure("create table t (k string); jar -classpath gone.jar Main"))
        .contains("File not exist: gone.jar");
    assertThat(console.run("show tables").out()).isBlank();
  }

  @Test
  void aFailureStopsTheScriptAndUndoesNothing() {
    assertThat(console.failure("create table a (k string); desc gone; create table b (k string)"))
        .contains("gone");
    assertThat(console.run("show tables").out().strip()).endsWith(":a").hasLineCount(1);
  }

  @Test
  void scriptsLoadAsWindowsSavesThem() throws IOException {
    String script =
        "create or replace table t (k string);\r\ninsert into t values ('中');\r\nquit;\r\nread t";
    for (byte[] bytes : List.of(("\ufeff" + script).getBytes(UTF_8), script.getBytes(UTF_16))) {
      console.write("a.sql", bytes);
      assertThat(console.command("-f", "a.sql").out()).contains("| 中 ");
    }
    console.write("a.sql", "-- 注释\nset a=b;".getBytes("GBK"));
    assertThat(console.command("-f", "a.sql")).isEqualTo(new Result(0, "", "OK\n"));
    console.write("a.sql", "");
    assertThat(console.command("-f", "a.sql")).isEqualTo(new Result(0, "", ""));
    assertThat(console.command("-f", "b.sql"))
        .isEqualTo(new Result(1, "", "FAILED: File not exist: b.sql\n"));
  }

  @Test
  void beginsAtTheGivenStatement() {
    String script = "set a=1; ; -- none\n set b=2; show flags";
    assertThat(console.command("-k2", "-e", script).err())
        .endsWith("OK\nSet config:\nb=2\nAlias config:\n");
    assertThat(console.command("-k", "4", "-e", script).status()).isEqualTo(1);
  }

  @Test
  void aDryRunChangesNothing() {
    assertThat(console.command("--dryrun", "-e", "create table t (k string)").status()).isZero();
    assertThat(console.run("show tables").out()).isBlank();
  }

  @Test
  void fillsInVariables() {
    console.command(
        "--var",
        "bizdate=20240101",
        "--var=who=a=b",
        "-e",
        "create table t_${bizdate} (k string); insert into t_${bizdate} values ('${who}')");
    assertThat(console.rows("select * from t_20240101")).containsExactly("a=b");
  }

  @Test
  void readsTheConfigurationFileAndNeverPrintsItsKeys() throws IOException {
    console.write(
        "odps.ini",
        "\ufeffproject_name = sales \r\naccess_key=TOPSECRET\r\n# note\r\nset.a=1\r\nfield-delimiter=|\r\ninstance_tunnel_max_record=1");
    console.write("rows.txt", "a|1\nb|2\n");
    Result result =
        console.command(
            "--config=odps.ini",
            "-u",
            "id",
            "-p",
            "TOPSECRET",
            "--endpoint=x",
            "-e",
            "create table t (k string, n bigint); tunnel upload rows.txt t; select * from t; set b=2; use other; show flags");
    assertThat(result.err())
        .contains("Max record number: 1")
        .endsWith("Set config:\na=1\nAlias config:\n")
        .doesNotContain("TOPSECRET");
    assertThat(result.out()).contains("| a ").doesNotContain("| b ");
    assertThat(console.rows("select * from sales.t")).containsExactly("a|1", "b|2");
    assertThat(console.command("--config=odps.ini", "--project", "other", "-e", "desc t").err())
        .contains("other.t");
  }

  @Test
  void keepsSettingsAsOdpscmdDoes() {
    assertThat(
            console
                .run(
                    "set A = x=\"y;\" ; set e=; alias r=s; unset z; use p with-settings; show flags")
                .err())
        .isEqualTo("OK\nOK\nOK\nz not found.\nSet config:\nA=x=\"y;\"\ne=\nAlias config:\nr=s\n");
    assertThat(console.failure("set a=b\ncreate table t (k string);"))
        .contains("is a ';' missing?");
    assertThat(console.run("set g=/*/dt=1*/x; set s=\u3000; set").err())
        .endsWith("g=/*/dt=1*/x\ns=\u3000\nAlias config:\n");
    assertThat(console.failure("set odps.sql.timezone=Mars/Base")).contains("Mars/Base");
  }

  @Test
  void printsHelpAndRefusesLeftovers() {
    assertThat(console.command("-h").out())
        .contains("--var", "--warehouse")
        .doesNotContain("--access-key");
    assertThat(console.run("help").out()).contains("tunnel upload");
    assertThat(console.command("--version").out()).startsWith("odps-hadoop ");
    Result result = console.command("-e", "help", "extra");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).startsWith("FAILED: Bad Command").contains("extra");
  }

  @Test
  void interactiveModeGoesOnAfterAFailureUntilQuit() {
    Result result =
        console.typed(
            "create table t\n(k string);\nbad;\ninsert into t values ('a;\nb');\ndrop table t;\nno\ncount t;\nquit;\ndrop table t;\n");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).contains("| 1 ");
    assertThat(console.typed("drop table t;\nshow tables;").out()).isEqualTo("\n");
  }

  @Test
  void completesStatementsAndTableNames() {
    console.run("create table orders (k string)");
    Session session = console.session();
    assertThat(Completion.after("", session)).contains("select", "tunnel", "jar");
    assertThat(Completion.after("use a; SHOW ", session))
        .contains("tables", "partitions")
        .doesNotContain("orders");
    assertThat(Completion.after("select a, b from ", session)).containsExactly("orders");
    assertThat(Completion.after("tunnel upload -h true a.txt ", session)).containsExactly("orders");
  }
}
