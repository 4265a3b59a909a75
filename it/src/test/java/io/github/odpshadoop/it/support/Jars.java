package io.github.odpshadoop.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;

/** Builds the jars that users have. */
public final class Jars {
  private Jars() {}

  /** The jars that the build has copied into a folder of {@code it/target/libraries}. */
  public static List<Path> libraries(String folder) throws IOException {
    try (Stream<Path> jars = Files.list(Checkout.file("it/target/libraries/" + folder))) {
      return jars.sorted().toList();
    }
  }

  public static String classPath(List<Path> entries) {
    return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  /** The jar or directory that a class comes from. */
  public static Path locationOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** Compiles a source file for Java 8 into a directory, which it returns. */
  public static Path compile(Path source, List<Path> classPath, Path classes) {
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                messages,
                messages,
                "--release",
                "8",
                "-proc:none",
                "-cp",
                classPath(classPath),
                "-d",
                classes.toString(),
                source.toString());
    assertThat(status).as(messages.toString(UTF_8)).isZero();
    return classes;
  }

  /** Packs the files of directories and jars into one jar. The first of a name wins. */
  public static Path merge(List<Path> parts, Path jar) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    for (Path part : parts) {
      if (Files.isDirectory(part)) {
        try (Stream<Path> files = Files.walk(part)) {
          for (Path file : files.filter(Files::isRegularFile).toList()) {
            entries.putIfAbsent(part.relativize(file).toString(), Files.readAllBytes(file));
          }
        }
      } else {
        try (ZipInputStream in = new ZipInputStream(Files.newInputStream(part))) {
          for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
            entries.putIfAbsent(entry.getName(), in.readAllBytes());
          }
        }
      }
    }
    return Files.write(jar, zip(entries));
  }

  public static byte[] zip(Map<String, byte[]> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.setLevel(1);
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    return bytes.toByteArray();
  }
}
