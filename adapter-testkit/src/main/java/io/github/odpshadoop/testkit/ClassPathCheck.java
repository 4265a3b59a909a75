package io.github.odpshadoop.testkit;

import java.net.URL;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;

/** Finds the ways in which a project's own dependencies keep its jobs from reaching Hadoop. */
final class ClassPathCheck {
  private static final String ADAPTER = "io/github/odpshadoop/hadoop/env/Environment.class";
  private static final String RUNNERS = "com/aliyun/odps/mapred/";

  private ClassPathCheck() {}

  static void check(ClassLoader loader) {
    checkRunner(loader, "LocalJobRunner", "odps-mapred-local");
    checkRunner(loader, "LotBridgeJobRunner", "odps-mapred-bridge");
    checkRunner(loader, "SqlBridgeJobRunner", "odps-mapred-bridge");

    checkAge(
        loader,
        "com/aliyun/odps/Column",
        "com/aliyun/odps/type/NestedTypeInfo",
        "com.aliyun.odps:odps-sdk-*",
        "0.52.2-public");
    checkAge(
        loader,
        "org/apache/commons/io/IOUtils",
        "org/apache/commons/io/function/IORunnable",
        "commons-io:commons-io",
        "2.20.0");
    checkAge(
        loader,
        "org/apache/commons/lang3/StringUtils",
        "org/apache/commons/lang3/function/Failable",
        "org.apache.commons:commons-lang3",
        "3.19.0");
  }

  /** A young class that the adapter needs must come from where an old one does. */
  private static void checkAge(
      ClassLoader loader, String oldClass, String youngClass, String artifact, String version) {
    String entry = entryOf(loader, oldClass + ".class");
    if (!entry.equals(entryOf(loader, youngClass + ".class"))) {
      throw new ExtensionConfigurationException(
          entry
              + " is too old to run jobs on Hadoop. Give tests "
              + artifact
              + " "
              + version
              + " or later.");
    }
  }

  private static void checkRunner(ClassLoader loader, String runner, String artifact) {
    String entry = entryOf(loader, RUNNERS + runner + ".class");
    if (!entry.isEmpty() && !entry.equals(entryOf(loader, ADAPTER))) {
      throw new ExtensionConfigurationException(
          "Alibaba's "
              + runner
              + " in "
              + entry
              + " shadows that of odps-hadoop, so jobs would not run on Hadoop."
              + " Exclude the dependency com.aliyun.odps:"
              + artifact
              + " from the test class path.");
    }
  }

  /** The jar or directory that a class comes from, or nothing if there is none. */
  private static String entryOf(ClassLoader loader, String classFile) {
    URL location = loader.getResource(classFile);
    return location == null
        ? ""
        : location.getPath().replace(classFile, "").replaceAll("^file:|!/$", "");
  }
}
