package io.github.odpshadoop.testkit;

import java.net.URL;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;

/** Finds the two ways in which a project's own dependencies keep its jobs from reaching Hadoop. */
final class ClassPathCheck {
  private static final String ADAPTER = "io/github/odpshadoop/hadoop/env/Environment.class";
  private static final String RUNNERS = "com/aliyun/odps/mapred/";

  private ClassPathCheck() {}

  static void check(ClassLoader loader) {
    checkRunner(loader, "LocalJobRunner", "odps-mapred-local");
    checkRunner(loader, "LotBridgeJobRunner", "odps-mapred-bridge");
    checkRunner(loader, "SqlBridgeJobRunner", "odps-mapred-bridge");

    // The youngest class that the adapter needs must come with the rest of its artifact.
    String commons = entryOf(loader, "com/aliyun/odps/Column.class");
    if (!commons.equals(entryOf(loader, "com/aliyun/odps/type/NestedTypeInfo.class"))) {
      throw new ExtensionConfigurationException(
          "The SDK in "
              + commons
              + " is too old to run jobs on Hadoop. Set the version of the"
              + " com.aliyun.odps:odps-sdk-* dependencies to 0.52.2-public or later; no source has to change.");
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
