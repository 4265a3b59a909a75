package io.github.odpshadoop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What a subcommand left, after it ran in this JVM on a warehouse in its directory. */
public record Invocation(int status, String out, String err) {
  public static Invocation run(Path directory, String command, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] line =
        Stream.concat(
                Stream.of("--warehouse", directory.resolve("odps-warehouse").toString(), command),
                Stream.of(arguments))
            .toArray(String[]::new);
    int status =
        Main.run(
            directory,
            InputStream.nullInputStream(),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            line);
    return new Invocation(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  public Invocation succeeded() {
    assertThat(status).as("exit status after%n%s%n%s", out, err).isZero();
    return this;
  }
}
