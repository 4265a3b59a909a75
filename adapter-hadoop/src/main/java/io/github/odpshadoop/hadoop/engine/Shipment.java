package io.github.odpshadoop.hadoop.engine;

import io.github.odpshadoop.hadoop.exchange.Placement;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The files that Hadoop's distributed cache brings to a job's containers. */
final class Shipment {
  /** One class of each jar that tasks need. The cluster has the logging libraries. */
  private static final String[] ADAPTER_CLASSES = {
    "io.github.odpshadoop.hadoop.engine.Shipment",
    "io.github.odpshadoop.plan.JobPlan",
    "com.aliyun.odps.mapred.JobClient",
    "com.aliyun.odps.Column",
    "com.aliyun.odps.Odps",
    "com.google.gson.Gson",
    "org.apache.commons.codec.binary.Hex",
    "org.apache.commons.compress.archivers.ArchiveEntry",
    "org.apache.commons.io.IOUtils",
    "org.apache.commons.lang.StringUtils",
    "org.apache.commons.lang3.StringUtils",
    "org.apache.commons.logging.Log",
    "org.objectweb.asm.ClassReader"
  };

  private final FileSystem fileSystem;
  private final org.apache.hadoop.fs.Path staging;
  private final JarCache jars;
  private final List<URI> files = new ArrayList<>();

  Shipment(Configuration conf, org.apache.hadoop.fs.Path staging) throws IOException {
    this.staging = staging;
    fileSystem = staging.getFileSystem(conf);
    jars = new JarCache(FileSystem.get(conf));
  }

  /**
   * Uploads the adapter and the user's files, and returns the links under which tasks find these.
   */
  Placement ship(List<Path> classPath, List<Path> resources) throws IOException {
    Set<Path> adapter = adapterClassPath();
    for (Path jar : adapter) {
      // Hadoop puts just the links that end in .jar on a container's class path.
      link(jars.upload(jar), ".jar");
    }
    List<String> resourceLinks = new ArrayList<>();
    for (Path resource : resources) {
      org.apache.hadoop.fs.Path copy =
          new org.apache.hadoop.fs.Path(staging, "resource-" + resourceLinks.size());
      try (OutputStream out = fileSystem.create(copy)) {
        Files.copy(resource, out);
      }
      resourceLinks.add(link(copy, ""));
    }
    List<String> classLinks = new ArrayList<>();
    for (Path entry : classPath) {
      if (resources.contains(entry)) {
        classLinks.add(resourceLinks.get(resources.indexOf(entry)));
      } else if (!adapter.contains(entry) && !isHadoops(entry)) {
        classLinks.add(link(jars.upload(entry), ""));
      }
    }
    return new Placement(classLinks, resourceLinks, 1);
  }

  private String link(org.apache.hadoop.fs.Path file, String ending) {
    for (URI known : files) {
      if (known.getPath().equals(file.toUri().getPath())) {
        return known.getFragment();
      }
    }
    String name = "odps-" + files.size() + ending;
    files.add(URI.create(file.toUri().toASCIIString() + "#" + name));
    return name;
  }

  void attachTo(Job job) {
    files.forEach(job::addCacheFile);
    // Our libraries then precede the cluster's older ones for us, and not for Hadoop.
    job.getConfiguration().setBoolean(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER, true);
  }

  private static Set<Path> adapterClassPath() throws IOException {
    Set<Path> entries = new LinkedHashSet<>();
    for (String name : ADAPTER_CLASSES) {
      try {
        Class<?> type = Class.forName(name, false, Shipment.class.getClassLoader());
        entries.add(
            Paths.get(type.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toRealPath());
      } catch (ClassNotFoundException | URISyntaxException e) {
        throw new IOException("Cannot find the jar of " + name + ", which tasks need", e);
      }
    }
    return entries;
  }

  private static boolean isHadoops(Path entry) throws IOException {
    if (Files.isDirectory(entry)) {
      return false;
    }
    try (JarFile jar = new JarFile(entry.toFile(), false)) {
      return entry.getFileName().toString().startsWith("hadoop-")
          && jar.stream().anyMatch(file -> file.getName().startsWith("org/apache/hadoop/"));
    }
  }
}
