package io.github.odpshadoop.testkit;

/** Where a test's jobs run. */
public enum Engine {
  /** Hadoop's local job runner in the test's JVM, where breakpoints in tasks work. */
  LOCAL,
  /** HDFS and YARN with the FairScheduler, started once for all tests of the JVM. */
  YARN
}
