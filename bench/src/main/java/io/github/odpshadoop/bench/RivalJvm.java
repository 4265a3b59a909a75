package io.github.odpshadoop.bench;

import io.github.odpshadoop.bench.timing.Commands;
import io.github.odpshadoop.bench.timing.Timing;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;

/** Starts a rival with the plain {@code java} command. The first jar holds its drivers. */
record RivalJvm(Commands commands, List<String> flags, List<String> classPath) {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  Timing launch(List<String> command) throws IOException, InterruptedException {
    return commands.time(
        Words.of(
            List.of(JAVA),
            flags,
            List.of("-cp", String.join(File.pathSeparator, classPath)),
            command));
  }

  /** Shares the classes that a small job loads, as our launcher does. */
  RivalJvm sharingClasses(String name, Callable<List<String>> smallJob) throws Exception {
    File archive = Options.TARGET.resolve(name + "-" + Runtime.version() + ".jsa").toFile();
    if (!FileUtils.isFileNewer(archive, new File(classPath.get(0)))) {
      System.err.println("Creating " + archive.getName());
      Files.deleteIfExists(archive.toPath());
      with(List.of("-XX:ArchiveClassesAtExit=" + archive)).launch(smallJob.call());
    }
    // Without -Xshare:on, an archive that does not fit would silently slow the rival down.
    return with(List.of("-Xshare:on", "-XX:SharedArchiveFile=" + archive));
  }

  RivalJvm with(List<String> moreFlags) {
    return new RivalJvm(commands, Words.of(flags, moreFlags), classPath);
  }

  RivalJvm withClassPathEntry(Path entry) {
    return new RivalJvm(commands, flags, Words.of(classPath, List.of(entry.toString())));
  }
}
