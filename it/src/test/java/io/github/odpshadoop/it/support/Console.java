package io.github.odpshadoop.it.support;

import java.nio.file.Path;

/** The checkout's {@code bin/odps-hadoop}. */
public final class Console {
  private Console() {}

  public static Command in(Path directory) {
    return new Command(directory, Checkout.file("bin/odps-hadoop").toString())
        .env("ODPS_HADOOP_OPTS", "-XX:TieredStopAtLevel=1");
  }
}
