package io.github.odpshadoop.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A program to run in a directory, with this JVM's JDK and no installed Hadoop's settings. */
public final class Command {
  private final Path directory;
  private final List<String> program;
  private final Map<String, String> environment = new HashMap<>();
  private String input = "";

  public Command(Path directory, String... program) {
    this.directory = directory;
    this.program = List.of(program);
  }

  /** A JVM of its own, which starts quickly. */
  public static Command java(Path directory) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return new Command(directory, java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
  }

  public Command env(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** What {@link #run} gives the program on standard input. */
  public Command input(String text) {
    input = text;
    return this;
  }

  /** Starts the program with its streams on pipes. The caller ends it. */
  public Process start(String... arguments) throws IOException {
    return builder(arguments).start();
  }

  /** Runs the program to its end, or until the test's timeout interrupts. */
  public Result run(String... arguments) throws IOException, InterruptedException {
    Path in = Files.writeString(Files.createTempFile("command", ".in"), input);
    Path out = Files.createTempFile("command", ".out");
    Path err = Files.createTempFile("command", ".err");
    Process process =
        builder(arguments)
            .redirectInput(in.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      return new Result(process.waitFor(), text(out), text(err));
    } finally {
      if (process.isAlive()) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
      for (Path file : List.of(in, out, err)) {
        Files.delete(file);
      }
    }
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  private ProcessBuilder builder(String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(program.stream(), Stream.of(arguments)).toList());
    builder.environment().keySet().removeIf(name -> name.matches("(ODPS_)?(HADOOP|YARN)_.*"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().putAll(environment);
    return builder.directory(directory.toFile());
  }

  /** What a program left. */
  public record Result(int status, String out, String err) {
    /** Asserts exit status 0, and shows all the output otherwise. */
    public Result succeeded() {
      assertThat(status).as("exit status after%n%s%n%s%n", out, err).isZero();
      return this;
    }
  }
}
