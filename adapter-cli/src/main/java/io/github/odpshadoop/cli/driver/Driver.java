package io.github.odpshadoop.cli.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.odpshadoop.cli.session.Session;
import io.github.odpshadoop.hadoop.env.Environment;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** A driver's process. All that it prints goes to the console's standard error, as in odpscmd. */
final class Driver {
  /** The launcher lists the flags of the console's JVM in this variable, one a line. */
  private static final String JVM_FLAGS = "ODPS_HADOOP_JVM_FLAGS";

  private static final String COLLECTOR =
      "-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|ConcMarkSweep)GC";
  private static final long GRACE_SECONDS = 30;
  private static final long LAST_OUTPUT_MILLIS = 2000;

  final String name;
  private final Process process;
  private final Thread relay;
  private volatile boolean refused;

  Driver(Session session, JarCommand command, String name) throws IOException {
    this.name = name;
    DriverSetup setup = setup(session, command);
    session.out().flush();
    process =
        new ProcessBuilder(commandLine(session, command))
            .directory(session.directory().toFile())
            .redirectErrorStream(true)
            .start();
    relay = new Thread(() -> relay(setup, session.err(), command.async), "output of " + name);
    relay.setDaemon(true);
    relay.start();
  }

  private static List<String> commandLine(Session session, JarCommand command) {
    List<String> line = new ArrayList<>();
    line.add(Paths.get(System.getProperty("java.home"), "bin", "java").toString());
    Collections.addAll(
        line, StringUtils.split(Objects.toString(System.getenv(JVM_FLAGS), ""), '\n'));
    if (command.jvmFlags.stream().anyMatch(flag -> flag.matches(COLLECTOR))) {
      line.removeIf(flag -> flag.matches(COLLECTOR));
    }
    if (!System.getProperty("java.specification.version").startsWith("1.")) {
      // odpscmd opens these, and old libraries count on it.
      for (String open :
          new String[] {"java.lang", "java.net", "java.util", "java.nio", "jdk.internal.loader"}) {
        line.add("--add-opens=java.base/" + open + "=ALL-UNNAMED");
      }
    }
    if (session.settings().containsKey(Session.TIME_ZONE)) {
      line.add("-Duser.timezone=" + TimeZone.getTimeZone(session.zone()).getID());
    }
    line.addAll(command.jvmFlags);
    String own = System.getProperty("java.class.path");
    line.add("-cp");
    line.add(
        command.classPath.isEmpty() ? own : own + File.pathSeparator + join(command.classPath));
    Collections.addAll(line, DriverMain.class.getName(), command.mainClass);
    return line;
  }

  private static String join(List<Path> classPath) {
    return classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  private static DriverSetup setup(Session session, JarCommand command) {
    DriverSetup setup = new DriverSetup();
    for (String name : new String[] {Environment.WAREHOUSE, Environment.CONF_DIR}) {
      String value = session.setting(name);
      if (value != null) {
        setup.properties.put(name, value);
      }
    }
    setup.properties.put(Environment.PROJECT, session.project());
    setup.properties.put(Environment.USER_CLASSPATH, join(command.classPath));
    setup.properties.put(DriverMain.RESOURCES, command.resources);
    setup.properties.put(DriverMain.LIBJARS, command.libjars);
    setup.properties.put(DriverMain.COMMAND_TEXT, command.text);
    if (command.confFile != null) {
      setup.properties.put(DriverMain.CONF_FILE, command.confFile.toString());
    }
    if (command.local) {
      setup.properties.put(Environment.ENGINE, Environment.LOCAL);
    }
    if (command.async) {
      setup.properties.put(Session.TERMINAL, "false");
    }
    setup.settings.putAll(session.settings());
    setup.aliases.putAll(session.aliases());
    setup.arguments.addAll(command.arguments);
    return setup;
  }

  private void relay(DriverSetup setup, PrintStream err, boolean labelsLines) {
    try {
      // The stream stays open: the driver takes its end for the end of the console.
      setup.writeTo(process.getOutputStream());
    } catch (IOException e) {
      err.println("The JVM of " + name + " did not start:");
    }
    try (InputStream output = process.getInputStream()) {
      if (labelsLines) {
        new BufferedReader(new InputStreamReader(output, UTF_8))
            .lines()
            .forEach(line -> err.println("[" + name + "] " + line));
      } else {
        byte[] buffer = new byte[IOUtils.DEFAULT_BUFFER_SIZE];
        for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
          err.write(buffer, 0, count);
          refused = refused || new String(buffer, 0, count, UTF_8).contains(DriverMain.REFUSAL);
        }
      }
    } catch (IOException | UncheckedIOException e) {
      err.println("The rest of the output of " + name + " is lost: " + e.getMessage());
    }
  }

  /** Waits for the driver's end and returns its exit status. */
  int await() throws InterruptedException {
    int status = process.waitFor();
    // A process that the driver has left behind may keep the pipe open for ever.
    relay.join(LAST_OUTPUT_MILLIS);
    return status;
  }

  /** Whether the driver has printed a refusal, which says all. */
  boolean wasRefused() {
    return refused;
  }

  /** Makes the driver exit, which kills its jobs. Unlike a signal, this keeps its output open. */
  void askToStop() {
    IOUtils.closeQuietly(process.getOutputStream());
  }

  void awaitStop() {
    try {
      if (process.waitFor(GRACE_SECONDS, TimeUnit.SECONDS)) {
        await();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      process.destroyForcibly();
    }
  }
}
