package io.github.odpshadoop.cli.session;

import java.io.IOException;

/** A statement that has been parsed and has yet to run. */
public interface Statement {
  void run(Session session) throws IOException;

  /** This statement, whose text is given, after a question in interactive mode. */
  default Statement confirmed(String text) {
    return session -> {
      if (session.confirm("Confirm to \"" + text + "\" (yes/no)?")) {
        run(session);
      }
    };
  }
}
