package io.github.odpshadoop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.odpshadoop.cli.script.Script;
import io.github.odpshadoop.cli.session.Failure;
import io.github.odpshadoop.cli.session.Session;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Interactive mode: runs each statement when it is complete, and goes on after a failure. */
final class Shell {
  /** The launcher sets this system property when standard input and output are a terminal. */
  private static final String KEYBOARD = "odps.hadoop.keyboard";

  private final Session session;
  private final Map<String, String> variables;
  private final ToIntFunction<String> runner;
  private @Nullable String readAhead;

  /** The runner takes statements and returns their exit status. */
  Shell(Session session, Map<String, String> variables, ToIntFunction<String> runner) {
    this.session = session;
    this.variables = variables;
    this.runner = runner;
  }

  static boolean isQuit(String text) {
    return text.matches("(?i)\\s*(q|quit|exit)\\s*;?\\s*");
  }

  int run(InputStream in) throws IOException {
    return Boolean.getBoolean(KEYBOARD) ? runOnKeyboard() : runPiped(in);
  }

  private int runOnKeyboard() throws IOException {
    try (Keyboard keyboard =
        new Keyboard(session, text -> !isQuit(text) && Script.isIncomplete(text, variables))) {
      session.confirmWith(keyboard::confirm);
      for (String text = keyboard.read(); text != null && !isQuit(text); text = keyboard.read()) {
        int unused = runner.applyAsInt(text);
        if (Shutdown.hasBegun()) {
          return Failure.INTERRUPTED;
        }
        // A Ctrl-C that came too late for this statement is not meant for the next.
        Thread.interrupted();
      }
    }
    return 0;
  }

  /** Returns the status of the last statement that failed. */
  private int runPiped(InputStream in) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
    session.confirmWith(question -> !isDeclined(lines));
    StringBuilder text = new StringBuilder();
    int status = 0;
    while (status != Failure.INTERRUPTED) {
      String line = readAhead != null ? readAhead : lines.readLine();
      readAhead = null;
      boolean ends = line == null || (text.length() == 0 && isQuit(line));
      text.append(ends ? "" : line + "\n");
      // Only these lines can complete the text, which spares scanning it again for each.
      boolean mayComplete =
          line != null && (line.contains(";") || text.length() == line.length() + 1);
      if (ends || (mayComplete && !Script.isIncomplete(text.toString(), variables))) {
        int result = runner.applyAsInt(text.toString());
        status = result != 0 ? result : status;
        text.setLength(0);
      }
      if (ends) {
        break;
      }
    }
    return status;
  }

  /** Input that was written for odpscmd answers its questions, and other input is not asked. */
  private boolean isDeclined(BufferedReader lines) {
    try {
      String answer = readAhead != null ? readAhead : lines.readLine();
      boolean answers = answer != null && answer.trim().matches("(?i)y|yes|n|no");
      readAhead = answers ? null : answer;
      return answer != null && answers && answer.trim().matches("(?i)n.*");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
