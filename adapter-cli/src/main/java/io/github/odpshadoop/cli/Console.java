package io.github.odpshadoop.cli;

import io.github.odpshadoop.cli.driver.Drivers;
import io.github.odpshadoop.cli.script.Cursor;
import io.github.odpshadoop.cli.script.Script;
import io.github.odpshadoop.cli.script.SyntaxError;
import io.github.odpshadoop.cli.session.Failure;
import io.github.odpshadoop.cli.session.Session;
import io.github.odpshadoop.cli.session.Statement;
import io.github.odpshadoop.cli.statement.Statements;
import io.github.odpshadoop.cli.text.ByteOrderMarks;
import io.github.odpshadoop.cli.text.Excerpt;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a script, or statements as they are typed. */
final class Console {
  private final Session session;
  private final Options options;
  private final Drivers drivers = new Drivers();

  Console(Session session, Options options) {
    this.session = session;
    this.options = options;
  }

  /** Returns the exit status. */
  int run(InputStream in) throws IOException {
    int status;
    if (options.statements != null) {
      status = runScript(options.statements, "", options.first);
    } else if (options.script != null) {
      Path file = session.existingPath(options.script);
      if (Files.isDirectory(file)) {
        throw new Failure(options.script + " is a directory, not a script");
      }
      // The examples name their files from the installation's root, and run from anywhere.
      if (Files.isRegularFile(file)
          && file.toRealPath().startsWith(Options.home().resolve("examples"))) {
        session.alsoLookIn(Options.home());
      }
      status = runScript(ByteOrderMarks.readText(file), options.script + ", ", options.first);
    } else if (options.first != 1) {
      throw new Failure("Bad Command: -k needs -e or -f");
    } else {
      status = new Shell(session, options.variables, text -> runScript(text, "", 1)).run(in);
    }
    // Drivers that a script has started run to their end even if it fails, but not after Ctrl-C.
    if (status == Failure.INTERRUPTED) {
      drivers.stopAll();
    }
    int driverStatus = attempt(unused -> drivers.awaitAll());
    return status != 0 ? status : driverStatus;
  }

  /** Parses all statements, and runs those from number {@code first} until one fails. */
  private int runScript(String text, String origin, int first) {
    return attempt(
        unused -> {
          List<Statement> statements;
          try {
            statements = parse(text, first);
          } catch (SyntaxError e) {
            throw new Failure(origin + e.getMessage());
          }
          if (options.dryRun) {
            session.say(statements.size() + " statements were checked, and none was run");
            return;
          }
          for (Statement statement : statements) {
            Session.checkInterrupt();
            statement.run(session);
            session.flush();
          }
        });
  }

  private List<Statement> parse(String text, int first) throws IOException {
    List<Cursor> all = Script.split(text, options.variables);
    if (first < 1 || first > Math.max(1, all.size())) {
      throw new Failure("-k " + first + " names no statement; there are " + all.size());
    }
    List<Statement> statements = new ArrayList<>();
    for (Cursor in : all) {
      if (statements.size() < first - 1 && in.sees("set", "use", "alias")) {
        session.warn("-k skips " + Excerpt.of(in.text()));
      }
      // As in odpscmd, a script carries on past quit.
      statements.add(
          Shell.isQuit(in.text()) ? unused -> {} : Statements.parse(in, session, drivers));
    }
    return statements.subList(first - 1, statements.size());
  }

  private int attempt(Statement action) {
    try {
      action.run(session);
      return 0;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      session.out().flush();
      return Failure.report(e, session.err());
    }
  }
}
