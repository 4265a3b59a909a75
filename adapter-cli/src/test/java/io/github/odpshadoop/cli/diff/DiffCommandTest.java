package io.github.odpshadoop.cli.diff;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.odpshadoop.cli.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffCommandTest {
  @TempDir Path directory;

  private String sql(String statements) {
    return Invocation.run(directory, "-e", statements).succeeded().out();
  }

  private void table(String name, String columns, String rows) throws IOException {
    sql("create table " + name + " " + columns + ";");
    upload(name, rows);
  }

  private void upload(String target, String rows) throws IOException {
    Files.writeString(directory.resolve("upload.txt"), rows);
    sql("tunnel upload upload.txt " + target + " -fd | -ni NULL -acp true;");
  }

  private Invocation diff(String arguments) {
    return Invocation.run(directory, "diff", arguments.split(" ", -1));
  }

  @Test
  void ignoresOrderCountsDuplicatesAndLeavesNoTableBehind() throws IOException {
    table("a", "(n bigint, s string)", "1|x\n2|y\n2|y\n2|y\n3|NULL\n4|z");
    table("b", "(n bigint, s string)", "4|z\n3|\n2|y\n1|x");

    Invocation result = diff("a b");

    assertThat(result.out())
        .isEqualTo(
            """
            default.a: 6 rows
            default.b: 4 rows
            3 rows only in default.a
              n=2, s='y' (2 times)
              n=3, s=NULL
            1 row only in default.b
              n=3, s=''
            4 rows differ
            """);
    assertThat(result.status()).isEqualTo(1);
    assertThat(sql("show tables;")).doesNotContain("tmp_diff");
  }

  @Test
  void addsUpWhatSeveralReducersFind() throws IOException {
    table(
        "a",
        "(id bigint, s string)",
        IntStream.range(0, 50).mapToObj(i -> i + "|old").collect(Collectors.joining("\n")));
    table(
        "b",
        "(id bigint, s string)",
        IntStream.range(5, 50).mapToObj(i -> i + "|new").collect(Collectors.joining("\n")));
    Path config = Files.writeString(directory.resolve("odps.ini"), "set.odps.stage.reducer.num=3");

    Invocation result =
        Invocation.run(
            directory, "--config=" + config, "diff", "a", "b", "--key", "id", "--sample", "1");

    assertThat(result.out())
        .contains("5 rows only in default.a\n  id=0,", "45 rows changed\n  id=5:", "s (45 rows)")
        .endsWith("50 rows differ\n");
  }

  @Test
  void aKeyShowsWhichColumnsChanged() throws IOException {
    table(
        "a",
        "(id bigint, s string, x double)",
        "1|same|0.3\n2|old|1\n3|s|1\n4|gone|1\n6|twice|1\n6|again|1");
    table(
        "b",
        "(id bigint, s string, x double)",
        "1|same|0.30000000000000004\n2|new|2\n3|s|NaN\n5|come|1\n6|again|1\n6|twice|1");

    assertThat(diff("a b --key ID --sample 1").out())
        .endsWith(
            """
            1 row only in default.a
              id=4, s='gone', x=1.0
            1 row only in default.b
              id=5, s='come', x=1.0
            2 rows changed
              id=2: s 'old' -> 'new', x 1.0 -> 2.0
              and 1 more
            Changed columns: s (1 row), x (2 rows)
            Note: 1 row equal only within the tolerance
            Note: 1 key on more than one row of a side
            4 rows differ
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          double                 ; 1e-12        ; 2e-12              ;                            ; 2
          double                 ; 100          ; 100.9              ; --tolerance 0.01           ; 0
          double                 ; 100          ; 101.1              ; --tolerance 0.01           ; 2
          double                 ; 0.3          ; 0.30000000000000004; --tolerance 0              ; 2
          double                 ; 0            ; -0.004             ; --absolute-tolerance 0.005 ; 0
          double                 ; NaN~-0.0     ; 0.0~NaN            ; --tolerance 0              ; 0
          double                 ; Infinity     ; 1.7e308            ; --tolerance 0.5            ; 2
          map<string,double>     ; {"a":1,"b":0.3} ; {"b":0.30000000000000004,"a":1} ;            ; 0
          array<array<bigint>>   ; [[1],[]]     ; [[],[1]]           ;                            ; 2
          timestamp              ; 2024-01-01 00:00:00.000000001 ; 2024-01-01 00:00:00.000000002 ; ; 2
          """)
  void comparesValues(String type, String left, String right, String options, int differing)
      throws IOException {
    table("a", "(v " + type + ")", left.replace('~', '\n'));
    table("b", "(v " + type + ")", right.replace('~', '\n'));

    Invocation result = diff(options == null ? "a b" : "a b " + options);

    assertThat(result.out()).endsWith("\n" + differing + " rows differ\n");
    assertThat(result.status()).isEqualTo(Math.min(differing, 1));
  }

  @Test
  void comparesPartitionsAndTheValuesOfThoseLeftOpen() throws IOException {
    sql(
        "create table a (n bigint) partitioned by (ds string); create table b like a; create table flat (ds string, n int);");
    upload("a/ds=1", "1");
    upload("a/ds=2", "1\n2");
    upload("b/ds=1", "1\n2");
    upload("b/ds=2", "1");
    upload("flat", "1|1\n2|1\n2|2");

    assertThat(diff("a/ds=1 b/ds=2").out()).endsWith("\n0 rows differ\n");
    assertThat(diff("a/ds=1 a/ds=2").out())
        .contains("1 row only in default.a/ds=2\n  n=2\n1 row differs");
    assertThat(diff("a b").out()).contains("  n=2, ds='2'\n", "  n=2, ds='1'\n2 rows differ");
    assertThat(diff("a flat").out()).endsWith("\n0 rows differ\n");
    assertThat(diff("a a/ds=2").out())
        .contains("default.a: 3 rows\ndefault.a/ds=2: 2 rows\n", "1 row differs");
  }

  @Test
  void comparesWithAFileAsFarAsItCanTell() throws IOException {
    table("a", "(s string, t datetime, x double)", "|2024-03-01 10:00:00.250|1.5\nNULL|NULL|NULL");
    Files.writeString(directory.resolve("plain.txt"), ",,\r\n,2024-03-01 10:00:00,1.5\r\n");
    Files.writeString(
        directory.resolve("exact.txt"), "s;t;x\n-;-;-\n-;2024-03-01 10:00:00.251;1.5\n");

    assertThat(diff("a plain.txt").succeeded().out())
        .contains("Note: 1 empty string counted as NULL", "Note: 1 DATETIME value cut to seconds");
    assertThat(diff("a exact.txt -fd ; -h true -ni - --key x").out())
        .contains(
            "x=1.5: s '' -> NULL, t '2024-03-01 10:00:00.250' -> '2024-03-01 10:00:00.251'\n");
  }

  @Test
  void doesNotRoundAFilesDecimalsToTheTables() throws IOException {
    table("a", "(d decimal(10,2))", "1.24\n7.5");
    Files.writeString(directory.resolve("wide.txt"), "1.2351\n7.500\n");

    assertThat(diff("a wide.txt").out()).endsWith("  d=1.2351\n2 rows differ\n");
  }

  @Test
  void comparesWithADirectoryOfFilesThatHoldThePartition() throws IOException {
    sql("create table a (n bigint, loaded string) partitioned by (ds string);");
    upload("a/ds=1", "1|today");
    upload("a/ds=2", "2|today");
    Files.writeString(
        Files.createDirectory(directory.resolve("out")).resolve("0.txt"), "1,then,1\n");
    Files.writeString(directory.resolve("out/1.txt"), "2,then,3\n");

    assertThat(diff("a out -wp true --ignore loaded --key n").out())
        .contains("1 row changed\n  n=2: ds '2' -> '3'\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a gone            | gone is neither a file nor a table
          gone a            | Table default.gone does not exist
          a p/ds=9          | Table default.p has no partition ds=9
          a wide            | default.a has the columns [n], but default.wide has [n, m]
          a text            | The column n is BIGINT in default.a, but STRING in default.text
          a a --key m       | --key names m
          a a --tolerance 1 | --absolute-tolerance
          a a --tolerence 1 | --tolerence
          a a -fd ;         | -fd describes a file
          a a --warehouse=  | --warehouse needs a path
          a both            | both is both a file and a table
          a ./both          | line 2, column 1 (n): 'x' is not a valid BIGINT
          """)
  void troubleIsNeitherEqualNorDifferent(String arguments, String message) throws IOException {
    sql(
        "create table a (n bigint); create table both like a; create table wide (n bigint, m bigint);"
            + " create table text (n string); create table p (n bigint) partitioned by (ds string);");
    Files.writeString(directory.resolve("both"), "1\nx\n");

    Invocation result = diff(arguments);

    assertThat(result.err()).contains(message).hasLineCount(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.status()).isEqualTo(2);
    assertThat(sql("show tables;")).doesNotContain("tmp_diff");
  }
}
