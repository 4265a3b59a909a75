package io.github.odpshadoop.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.conf.JobConf;
import io.github.odpshadoop.it.support.Console;
import io.github.odpshadoop.it.support.Jars;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shared cluster, as a client sees it whose site files a vendor has written. */
class SiteSettingsIT {
  private static final String PROBE =
      " -classpath " + Jars.locationOf(SiteProbe.class) + " " + SiteProbe.class.getName();

  /** What odpscmd opens for a driver. */
  private static final String OPENED = "java.lang java.net java.nio java.util jdk.internal.loader";

  @TempDir Path directory;
  @AutoClose Site site;
  private FileSystem hdfs;

  @BeforeEach
  void open() throws IOException {
    site = new Site();
    hdfs = FileSystem.get(site.environment.configuration());
    site.createTable("on_yarn", "packages:string,megabytes:bigint", "");
    site.createTable("in_driver", "packages:string,megabytes:bigint", "");
  }

  private static String property(String name, String value, boolean isFinal) {
    return "<property><name>%s</name><value>%s</value><final>%s</final></property>"
        .formatted(name, value, isFinal);
  }

  /** A copy of the site files, with Ambari's sort buffer for containers of 4 GB. */
  private Path siteFiles(boolean finalBuffer, String... more) throws IOException {
    Path conf = directory.resolve("conf");
    FileUtils.copyDirectory(site.confDir.toFile(), conf.toFile());
    Path file = conf.resolve("mapred-site.xml");
    String added =
        property("mapreduce.map.memory.mb", "4096", false)
            + property("mapreduce.task.io.sort.mb", "2047", finalBuffer)
            + property("mapreduce.job.ubertask.maxmaps", "0", false)
            + property("mapreduce.map.maxattempts", "1", false)
            + String.join("", more);
    Files.writeString(
        file, Files.readString(file).replace("</configuration>", added + "</configuration>"));
    return conf;
  }

  private void run(Path conf, String script) throws Exception {
    Console.in(directory)
        .run("--hadoop-conf", conf.toString(), "--warehouse", site.location, "-e", script)
        .succeeded();
  }

  private org.apache.hadoop.fs.Path path(String name) {
    return new org.apache.hadoop.fs.Path(site.location + "/" + name);
  }

  /** The permission and the replication of each file that a pattern matches. */
  private List<String> modes(String pattern) throws IOException {
    List<String> modes = new ArrayList<>();
    for (FileStatus file : hdfs.globStatus(path(pattern))) {
      modes.add(file.getPermission() + " " + file.getReplication());
    }
    return modes;
  }

  @Test
  void aScriptsSettingsAndTheSitesReachEveryProcess() throws Exception {
    try (OutputStream archive = hdfs.create(path("apps/3.1.4/mapreduce.zip"))) {
      archive.write(Jars.zip(Map.of("empty", new byte[0])));
    }
    String classPath = site.environment.configuration().get("mapreduce.application.classpath");
    String masterFlags = "yarn.app.mapreduce.am.admin-command-opts";
    Path conf =
        siteFiles(
            false,
            property(
                masterFlags,
                site.environment.configuration().get(masterFlags) + " -Dhdp.version=${hdp.version}",
                false),
            property("mapreduce.application.classpath", classPath + ",mr-framework/*", false),
            property(
                "mapreduce.application.framework.path",
                site.location + "/apps/${hdp.version}/mapreduce.zip#mr-framework",
                false));
    Files.writeString(
        conf.resolve("hadoop-env.sh"), "export HADOOP_OPTS=\"-Dhdp.version=3.1.4 $HADOOP_OPTS\"\n");

    run(
        conf,
        """
        create table typed (n bigint); insert into typed values (1);
        set fs.permissions.umask-mode=027; set dfs.replication=2; insert into typed values (2);
        set odps.stage.mapper.jvm.mem=2048; jar %1$s on_yarn %2$s;
        set odps.hadoop.engine=local; jar %1$s in_driver %2$s;
        """
            .formatted(PROBE, hdfs.makeQualified(path("own"))));

    assertThat(modes("default/typed/[^_.]*"))
        .containsExactlyInAnyOrder("rw-r--r-- 1", "rw-r----- 2");
    assertThat(modes("own")).containsExactly("rw-r----- 2");
    for (String table : List.of("on_yarn", "in_driver")) {
      assertThat(modes("default/" + table + "/[^_.]*")).containsExactly("rw-r----- 3");
      assertThat(site.rows(table)).singleElement().asString().startsWith("[" + OPENED + ",");
    }
    assertThat(heapOnYarn()).isBetween(1900, 2048);
  }

  private int heapOnYarn() throws IOException {
    return Integer.parseInt(site.rows("on_yarn").get(0).replaceAll("\\D", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Serial", "Parallel", "G1"})
  @Tag("long")
  void theHeapGrowsByASortBufferThatIsFinal(String collector) throws Exception {
    run(
        siteFiles(true, property("mapreduce.map.java.opts", "-XX:+Use" + collector + "GC", false)),
        "set odps.stage.mapper.jvm.mem=1024; jar" + PROBE + " on_yarn " + path("own"));

    // The user's code keeps three quarters of its 1024 MB.
    assertThat(heapOnYarn()).isBetween(2047 + 768, 4096);
  }

  @Test
  void namesThePropertyThatTheFrameworksPathLacks() {
    JobConf job = site.sleepJob(0, "default");
    job.set("mapreduce.application.framework.path", "/hdp/apps/${hdp.version}/mapreduce.tar.gz");

    assertThatThrownBy(() -> JobClient.submitJob(job))
        .hasMessageContaining("define -Dhdp.version in HADOOP_OPTS");
  }
}
