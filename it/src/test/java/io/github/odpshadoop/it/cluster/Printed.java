package io.github.odpshadoop.it.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.apache.commons.io.output.TeeOutputStream;

/** What jobs print to standard error while this is open. */
final class Printed implements AutoCloseable {
  private final PrintStream former = System.err;
  private final ByteArrayOutputStream text = new ByteArrayOutputStream();

  Printed() {
    System.setErr(new PrintStream(new TeeOutputStream(former, text), true, UTF_8));
  }

  String text() {
    return text.toString(UTF_8);
  }

  @Override
  public void close() {
    System.setErr(former);
  }
}
