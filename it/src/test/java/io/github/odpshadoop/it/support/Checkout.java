package io.github.odpshadoop.it.support;

import java.nio.file.Path;
import java.util.Objects;

/** The source tree that is being built. */
public final class Checkout {
  /** Failsafe names it; an IDE runs tests in the module's directory. */
  private static final Path ROOT =
      Path.of(System.getProperty("checkout", "..")).toAbsolutePath().normalize();

  private Checkout() {}

  public static Path root() {
    return ROOT;
  }

  public static Path file(String relativePath) {
    return ROOT.resolve(relativePath);
  }

  public static Path examplesJar() {
    return file("examples/target/mapreduce-examples.jar");
  }

  public static String version() {
    return Objects.requireNonNull(System.getProperty("project.version"), "Run this test by Maven");
  }
}
