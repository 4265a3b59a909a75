package io.github.odpshadoop.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.odpshadoop.bench.timing.Commands;
import io.github.odpshadoop.bench.timing.Timing;
import io.github.odpshadoop.hadoop.env.Environment;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser;

/** A running {@code odps-hadoop minicluster}. Its HDFS is kept in the data directory. */
final class Cluster implements AutoCloseable {
  private static final String HISTORY = "/bench/history";
  private static final String WAREHOUSE = "/bench/warehouse";

  private final Process process;
  private final Path confDirectory;

  private Cluster(Process process, Path confDirectory) {
    this.process = process;
    this.confDirectory = confDirectory;
  }

  static Cluster start(Commands commands) throws IOException {
    System.err.println("Starting the MiniCluster");
    Path directory = commands.directory().resolve("cluster");
    ProcessBuilder builder =
        commands.builder(
            List.of(
                Console.LAUNCHER,
                "minicluster",
                "--dir",
                directory.toString(),
                "-Dmapreduce.jobhistory.intermediate-done-dir=" + HISTORY));
    builder.environment().remove("ODPS_HADOOP_OPTS");
    Process process = builder.start();
    StringBuilder printed = new StringBuilder();
    BufferedReader lines = process.inputReader(UTF_8);
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (line.startsWith("ready")) {
        return new Cluster(process, directory.resolve("conf"));
      }
      printed.append('\n').append(line);
    }
    throw new IOException("The MiniCluster did not start:" + printed);
  }

  Path confDirectory() {
    return confDirectory;
  }

  Environment environment() throws IOException {
    return Environment.of(
        Map.of(Environment.CONF_DIR, confDirectory.toString(), Environment.WAREHOUSE, WAREHOUSE)
            ::get);
  }

  List<String> consoleOptions() throws IOException {
    return List.of(
        "--hadoop-conf",
        confDirectory.toString(),
        "--warehouse",
        environment().warehouse().toString());
  }

  /** Adds the CPU time that Hadoop has recorded for the tasks of the jobs that a command ran. */
  Drivers.Launcher withTaskCpu(Drivers.Launcher launcher) throws IOException {
    FileSystem hdfs = FileSystem.get(environment().configuration());
    var history = new org.apache.hadoop.fs.Path(HISTORY);
    return command -> {
      hdfs.delete(history, true);
      double seconds = launcher.launch(command).seconds();
      awaitIdle();
      long millis = 0;
      for (FileStatus file : hdfs.globStatus(history.suffix("/*/*.jhist"))) {
        millis +=
            new JobHistoryParser(hdfs, file.getPath())
                .parse()
                .getTotalCounters()
                .findCounter(TaskCounter.CPU_MILLISECONDS)
                .getValue();
      }
      if (millis == 0) {
        throw new IOException("The job history in " + HISTORY + " holds no CPU time");
      }
      return new Timing(seconds, millis / 1e3);
    };
  }

  /**
   * An application master writes its history after the commit, and lingers for five seconds. It
   * would exit in the next command's time.
   */
  private static void awaitIdle() throws InterruptedException {
    TimeUnit.SECONDS.sleep(5);
  }

  @Override
  public void close() throws IOException {
    FileSystem.get(environment().configuration()).close();
    process.destroy();
    process.onExit().join();
  }
}
