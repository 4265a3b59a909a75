package io.github.odpshadoop.testkit.minicluster;

import java.nio.file.Path;

/** Where a cluster keeps what. */
final class ClusterDirectory {
  private final Path root;

  ClusterDirectory(Path root) {
    this.root = root;
  }

  Path root() {
    return root;
  }

  Path lock() {
    return root.resolve("minicluster.lock");
  }

  Path settings() {
    return root.resolve("minicluster.properties");
  }

  Path hadoopJar() {
    return root.resolve("minicluster-hadoop.jar");
  }

  Path conf() {
    return root.resolve("conf");
  }

  Path allocations() {
    return conf().resolve("fair-scheduler.xml");
  }

  Path hdfs() {
    return root.resolve("minicluster-hdfs");
  }

  /** Deleted at each start. */
  Path scratch() {
    return root.resolve("minicluster-scratch");
  }

  Path logs() {
    return root.resolve("logs");
  }

  Path daemonLog() {
    return logs().resolve("minicluster.log");
  }
}
