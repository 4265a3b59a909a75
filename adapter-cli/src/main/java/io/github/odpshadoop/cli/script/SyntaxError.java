package io.github.odpshadoop.cli.script;

import java.io.IOException;

/** A mistake in a script. Its message starts with the line and column. */
public final class SyntaxError extends IOException {
  private static final long serialVersionUID = 1;

  SyntaxError(String script, int offset, String problem) {
    super(position(script, offset) + ": " + problem);
  }

  private static String position(String script, int offset) {
    int lineStart = script.lastIndexOf('\n', offset - 1) + 1;
    long linesBefore = script.chars().limit(lineStart).filter(next -> next == '\n').count();
    return "line "
        + (linesBefore + 1)
        + ", column "
        + (script.codePointCount(lineStart, offset) + 1);
  }
}
