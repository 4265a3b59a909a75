package io.github.odpshadoop.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.github.odpshadoop.it.support.Checkout;
import io.github.odpshadoop.it.support.Command;
import io.github.odpshadoop.it.support.Console;
import io.github.odpshadoop.it.support.Jars;
import io.github.odpshadoop.testkit.minicluster.MiniCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Three nodes, and a warehouse that alice and bob may write and carol may only read. */
@Tag("long")
class TwoUsersIT {
  private static final String WAREHOUSE = "/warehouse";
  private static final String JAR = "jar -classpath " + Jars.locationOf(Spread.class) + " ";
  private static final String WORD_COUNT =
      "jar -classpath " + Checkout.examplesJar() + " io.github.odpshadoop.examples.WordCount ";

  @TempDir static java.nio.file.Path directory;
  private static MiniCluster cluster;
  private static FileSystem hdfs;

  @BeforeAll
  static void start() throws Exception {
    cluster =
        MiniCluster.builder()
            .nodeManagers(3)
            .dataNodes(3)
            .set("dfs.replication", "3")
            .set("hadoop.user.group.static.mapping.overrides", "alice=team;bob=team;carol=guests")
            // Room for both masters and one task.
            .set("yarn.minicluster.yarn.nodemanager.resource.memory-mb", "2560")
            .set("mapreduce.job.reduce.slowstart.completedmaps", "1")
            .set("mapreduce.job.ubertask.maxmaps", "0")
            .start(directory.resolve("cluster"));
    hdfs = FileSystem.get(cluster.configuration());
    String staging = "/tmp/hadoop-yarn/staging";
    for (String shared : List.of(staging, staging + "/history/done_intermediate")) {
      FileSystem.mkdirs(hdfs, new Path(shared), new FsPermission("1777"));
    }
    FileSystem.mkdirs(hdfs, new Path(WAREHOUSE), new FsPermission("775"));
    hdfs.setOwner(new Path(WAREHOUSE), null, "team");
    run("alice", Frequencies.WORDS).succeeded();
  }

  @AfterAll
  static void stop() throws IOException {
    cluster.close();
  }

  private static Command.Result run(String user, String script) throws Exception {
    return run(Console.in(directory), user, script);
  }

  private static Command.Result run(Command console, String user, String script) throws Exception {
    return console
        .env("HADOOP_USER_NAME", user)
        .env("HADOOP_CONF_DIR", cluster.confDir().toString())
        .run("--warehouse", WAREHOUSE, "-M", "-e", "set fs.permissions.umask-mode=002;" + script);
  }

  private static FileStatus[] files(String table) throws IOException {
    return hdfs.globStatus(new Path(WAREHOUSE + "/default/" + table + "/[^_.]*"));
  }

  @Test
  void runJobsAtOnceOnAllNodesAndEachAsThemselves() throws Exception {
    String spread =
        "create table nodes (mapper bigint, port string);"
            + (JAR + Spread.class.getName() + " " + Files.createTempDirectory(directory, "meet"))
            + "; select port from nodes;";
    FutureTask<Command.Result> alice = new FutureTask<>(() -> run("alice", spread));
    new Thread(alice).start();
    Command.Result bob =
        run("bob", "create table counts (word string, n bigint);" + WORD_COUNT + "words counts");
    bob.succeeded();

    assertThat(alice.get().succeeded().out().lines().filter(line -> line.matches("\\d+")))
        .hasSize(3)
        .doesNotHaveDuplicates();
    assertThat(files("nodes")).extracting(FileStatus::getOwner).containsOnly("alice");
    assertThat(files("counts")).extracting(FileStatus::getOwner).containsOnly("bob");
    assertThat(hdfs.getFileBlockLocations(files("counts")[0], 0, 1)[0].getNames()).hasSize(3);

    Command.Result carol = run("carol", "read counts; show p;" + WORD_COUNT + "words counts");

    assertThat(carol.out()).contains("\na,2\n", "\nb,1\n", "\nc,1\n", "\nd,1\n", "alice", "bob");
    assertThat(carol.err()).contains("Permission denied").doesNotContain("runs on YARN", "\tat ");
    assertThat(carol.status()).isNotZero();
  }

  @Test
  void onesStrictUmaskLeavesTheHistoryAndTheCatalogToTheOthers() throws Exception {
    String strict = "set fs.permissions.umask-mode=077; set mapreduce.job.ubertask.maxmaps=9;";
    run(
            "bob",
            strict + "create table secret (word string, n bigint);" + WORD_COUNT + "words secret")
        .succeeded();

    Command.Result alice =
        run("alice", "show p; show tables; create table later (n bigint); drop table later;");

    assertThat(alice.succeeded().out()).contains("bob", "secret");
    assertThat(run("alice", "read secret").err()).contains("Permission denied");
  }

  /** Only from Java 24 on does a new thread lose the user. */
  static Stream<String> jdks() {
    return Stream.of(
        System.getProperty("tarball.jdks", System.getProperty("java.home")).split(","));
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void aPipelineRunsAsTheUserOfDoAsOnBothEngines(String jdk) throws Exception {
    assumeThat(new Command(directory, jdk + "/bin/java", "-version").run().succeeded().err())
        .as("the driver is compiled for Java 17")
        .doesNotContainPattern("version \"(1\\.8|11)");
    String table = "as_bob_" + Integer.toHexString(jdk.hashCode());
    String script =
        "%1$s %2$s bob; set odps.hadoop.engine=local; %1$s %2$s_local bob; read %2$s; read %2$s_local"
            .formatted(JAR + Frequencies.class.getName(), table);

    Command.Result result =
        run(
            Console.in(directory).env("JAVA_HOME", jdk).env("ODPS_HADOOP_CDS", "off"),
            "carol",
            script);

    assertThat(result.succeeded().err())
        .contains("stage 2 of 2, runs on YARN", "stage 2 of 2, runs on the local engine");
    assertThat(result.out().lines().filter(line -> line.matches("\\d,\\d")))
        .containsExactlyInAnyOrder("1,3", "2,1", "1,3", "2,1");
    assertThat(files(table + "*")).extracting(FileStatus::getOwner).containsOnly("bob");
  }
}
