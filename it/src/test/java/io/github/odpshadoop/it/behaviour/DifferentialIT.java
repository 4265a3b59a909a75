package io.github.odpshadoop.it.behaviour;

import static io.github.odpshadoop.testkit.TestWarehouse.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.odpshadoop.it.behaviour.script.CommonGround;
import io.github.odpshadoop.it.support.Command;
import io.github.odpshadoop.it.support.Console;
import io.github.odpshadoop.it.support.Jars;
import io.github.odpshadoop.it.support.SilentEndpoint;
import io.github.odpshadoop.testkit.OdpsTest;
import io.github.odpshadoop.testkit.TestWarehouse;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs one jar here and on Alibaba's odps-mapred-local, and compares the tables. */
@OdpsTest
class DifferentialIT {
  private static final List<String> STRINGS =
      Arrays.asList(null, "", "a", "a,\"b\"", "B", "ab", "null", "é", "Ａ", "😀", "日本");
  private static final List<Double> DOUBLES = Arrays.asList(null, -1e300, -1.5, 0.0, 1e-300, 2.5);
  private static final List<Boolean> BOOLEANS = Arrays.asList(null, false, true);
  private static final List<Long> NUMBERS =
      Arrays.asList(null, Long.MIN_VALUE + 1, -1L, 0L, 128L, Long.MAX_VALUE);

  @TempDir Path directory;

  @Test
  void givesTheRowsThatAlibabasLocalRunnerGives(TestWarehouse warehouse) throws Exception {
    Path theirs = directory.resolve("warehouse/common");
    fill(warehouse, theirs);
    Path jar =
        Jars.merge(List.of(Jars.locationOf(CommonGround.class)), directory.resolve("job.jar"));
    List<Path> classPath = new ArrayList<>(Jars.libraries("alibaba"));
    for (String library :
        List.of(
            "com.google.gson.Gson",
            "org.apache.commons.io.FileUtils",
            "org.apache.commons.codec.binary.Hex",
            "org.apache.commons.lang.StringUtils",
            "org.apache.commons.logging.Log",
            "org.apache.commons.compress.archivers.ArchiveEntry",
            "org.slf4j.Logger")) {
      classPath.add(Jars.locationOf(Class.forName(library)));
    }
    classPath.add(jar);

    try (SilentEndpoint endpoint = new SilentEndpoint()) {
      Command.java(directory)
          .run(
              "--add-opens=java.base/java.net=ALL-UNNAMED",
              "-Dfile.encoding=UTF-8",
              "-cp",
              Jars.classPath(classPath),
              CommonGround.class.getName(),
              endpoint.url())
          .succeeded();
      Console.execute(
              warehouse,
              directory,
              "jar -classpath job.jar " + CommonGround.class.getName() + " " + endpoint.url() + ";")
          .succeeded();
      assertThat(endpoint.wasContacted()).isFalse();
    }

    String[] partitions =
        theirs.resolve("__tables__/out").toFile().list((folder, name) -> name.startsWith("job="));
    assertThat(partitions).hasSize(10);
    for (String partition : partitions) {
      List<String> expected = lines(theirs.resolve("__tables__/out").resolve(partition));
      List<String> actual =
          warehouse.rows("common.out/" + partition).stream()
              .map(row -> URLDecoder.decode((String) row.get(0), UTF_8))
              .toList();
      assertThat(actual).as(partition).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
      if (partition.contains("ordered")) {
        assertThat(actual).as(partition).isEqualTo(expected);
      }
    }
  }

  private static void fill(TestWarehouse ours, Path theirs) throws IOException {
    ours.useProject("common");
    ours.createTable("t", CommonGround.COLUMNS, "ds:string,hr:string");
    ours.createTable("out", "line:string", "job:string");
    save(
        theirs.resolve("__tables__/t/__schema__"),
        "project=common\ntable=t\ncolumns="
            + CommonGround.COLUMNS
            + "\npartitions=ds:string,hr:string\n");
    save(
        theirs.resolve("__tables__/out/__schema__"),
        "project=common\ntable=out\ncolumns=line:string\npartitions=job:string\n");
    Random random = new Random(1);
    long id = 0;
    for (String partition : List.of("ds=1/hr=1", "ds=1/hr=2", "ds=2/hr=1")) {
      List<List<?>> rows = new ArrayList<>();
      while (rows.size() < 200) {
        rows.add(
            row(
                pick(STRINGS, random),
                pick(DOUBLES, random),
                pick(BOOLEANS, random),
                pick(NUMBERS, random),
                id++));
      }
      ours.insertAll("t/" + partition, rows);
      save(
          theirs.resolve("__tables__/t/" + partition + "/data"),
          rows.stream().map(DifferentialIT::csv).collect(Collectors.joining()));
    }
    ours.addResource("notes.txt", "日本\n");
    save(theirs.resolve("__resources__/notes.txt"), "日本\n");
    ours.addTableResource("lookup", "t/ds=2/hr=1");
    save(theirs.resolve("__resources__/lookup/__ref__"), "common.t(ds=2,hr=1)\n");
  }

  private static Object pick(List<?> values, Random random) {
    return values.get(random.nextInt(values.size()));
  }

  private static String csv(List<?> row) {
    return row.stream()
        .map(cell -> cell == null ? "\\N" : '"' + cell.toString().replace("\"", "\"\"") + '"')
        .collect(Collectors.joining(",", "", "\n"));
  }

  private static void save(Path file, String content) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, content);
  }

  private static List<String> lines(Path partition) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(partition)) {
      for (Path file : files.filter(path -> !path.endsWith("__schema__")).sorted().toList()) {
        Files.readAllLines(file).forEach(line -> lines.add(URLDecoder.decode(line, UTF_8)));
      }
    }
    return lines;
  }
}
