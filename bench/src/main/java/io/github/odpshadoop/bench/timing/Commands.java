package io.github.odpshadoop.bench.timing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs one command at a time in a directory, and keeps what the last one printed. */
public record Commands(Path directory, Map<String, String> environment) {
  /** The time from the start of the process to its exit, which must be a success. */
  public Timing time(List<String> command) throws IOException, InterruptedException {
    ProcessBuilder builder = builder(command).redirectOutput(log().toFile());
    long start = System.nanoTime();
    Process process = builder.start();
    process.getOutputStream().close();
    int status = process.waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (status != 0) {
      throw new IOException(
          String.join(" ", command) + " ended with status " + status + ":\n" + output());
    }
    return new Timing(seconds);
  }

  /** Prepares a command whose errors go where its output goes. */
  public ProcessBuilder builder(List<String> command) {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
    // It would send the local suites to a real cluster.
    builder.environment().remove("HADOOP_CONF_DIR");
    builder.environment().putAll(environment);
    return builder;
  }

  /** The first group of the first match in what the last command printed. */
  public String printed(String regex) throws IOException {
    Matcher matcher = Pattern.compile(regex, Pattern.MULTILINE).matcher(output());
    if (!matcher.find()) {
      throw new IOException("Nothing matches " + regex + " in:\n" + output());
    }
    return matcher.group(1);
  }

  private String output() throws IOException {
    return new String(Files.readAllBytes(log()), UTF_8);
  }

  private Path log() {
    return directory.resolve("last-command.log");
  }
}
