package io.github.odpshadoop.cli.script;

import io.github.odpshadoop.cli.text.TunnelOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a script into statements, by odpscmd's rules for quotes and comments. */
public final class Script {
  private static final char UNDECODED = 0xFFFD;
  private static final Pattern LONG_OPTION = Pattern.compile("(?<=\\s)--([a-zA-Z][\\w-]*)");
  private static final Pattern VARIABLE = Pattern.compile("\\$(\\$?)\\{([\\w.-]+)}");

  /** The statements whose quotes and backslashes are not SQL's. */
  private static final Pattern NOT_SQL = Pattern.compile("(?i)(set|alias|jar|tunnel)\\b");

  private final String source;
  private final Map<String, String> variables;
  private final List<Cursor> statements = new ArrayList<>();

  // The statement so far, and where in the source each of its stretches begins.
  private final StringBuilder text = new StringBuilder();
  private TreeMap<Integer, Integer> origins = new TreeMap<>();
  private boolean blankLine = true;
  private boolean unclosed;
  private int at;

  private Script(String source, Map<String, String> variables) {
    this.source = source.replace("\r\n", "\n").replace('\r', '\n');
    this.variables = variables;
  }

  /** Returns the statements, without comments. The last needs no semicolon. */
  public static List<Cursor> split(String source, Map<String, String> variables)
      throws SyntaxError {
    Script script = new Script(source, variables);
    script.scan();
    script.endStatement();
    return script.statements;
  }

  /** Whether what was typed so far stops inside a statement. */
  public static boolean isIncomplete(String source, Map<String, String> variables) {
    Script script = new Script(source, variables);
    try {
      script.scan();
      return script.text.length() > 0;
    } catch (SyntaxError e) {
      return script.unclosed;
    }
  }

  private void scan() throws SyntaxError {
    while (at < source.length()) {
      char next = source.charAt(at);
      if ((next == '#' && blankLine)
          || (source.startsWith("--", at) && (blankLine || !isTunnelOption()))) {
        skipComment();
        continue;
      }
      blankLine = next == '\n' || (blankLine && Cursor.isSpace(next));
      if (next == ';') {
        endStatement();
        at++;
      } else if (text.length() == 0 && Cursor.isSpace(next)) {
        at++;
      } else if (text.length() == 0 && source.startsWith("/*", at)) {
        at = closed(source.indexOf("*/", at + 2), "comment") + 2;
      } else if (Quotes.opensAt(source, at)) {
        int end = closed(Quotes.end(source, at), "string");
        boolean sql = !Quotes.isRaw(source, at) && command().isEmpty();
        while (at < end) {
          copyNext(sql);
        }
      } else {
        copyNext(false);
      }
    }
  }

  private int closed(int end, String what) throws SyntaxError {
    if (end < 0) {
      unclosed = true;
      throw new SyntaxError(source, at, what + " not closed");
    }
    return end;
  }

  /** The statement's first word if it is one of {@link #NOT_SQL}, or else nothing. */
  private String command() {
    Matcher first = NOT_SQL.matcher(text);
    return first.lookingAt() ? first.group().toLowerCase(Locale.ROOT) : "";
  }

  private Matcher matcherHere(Pattern pattern) {
    return pattern.matcher(source).region(at, source.length()).useTransparentBounds(true);
  }

  private boolean isTunnelOption() {
    Matcher option = matcherHere(LONG_OPTION);
    return command().equals("tunnel")
        && option.lookingAt()
        && TunnelOption.named(option.group(1)).isPresent();
  }

  private void skipComment() throws SyntaxError {
    int lineEnd = source.indexOf('\n', at);
    int end = lineEnd < 0 ? source.length() : lineEnd;
    Matcher option = matcherHere(LONG_OPTION);
    // odpscmd would hand the next statement to the driver as arguments.
    if (command().equals("jar")
        && option.lookingAt()
        && source.substring(at, end).trim().endsWith(";")) {
      throw new SyntaxError(
          source,
          at,
          option.group()
              + " starts a comment, which takes the semicolon too; for an argument write \""
              + option.group()
              + "\"");
    }
    if (isTunnelOption()) {
      throw new SyntaxError(
          source,
          at,
          "at the start of a line, write an option with one dash and a comment with a space after the two");
    }
    at = end;
    origins.put(text.length(), at);
  }

  private void copyNext(boolean inSqlString) throws SyntaxError {
    if (text.length() == 0) {
      origins.put(0, at);
    }
    char next = source.charAt(at);
    if (next == UNDECODED) {
      throw new SyntaxError(source, at, "the text is not UTF-8; save the script as UTF-8");
    }
    Matcher variable = next == '$' ? matcherHere(VARIABLE) : null;
    if (variable == null || !variable.lookingAt()) {
      text.append(next);
      at++;
      return;
    }
    String value =
        variable.group(1).isEmpty() ? valueOf(variable.group(2)) : variable.group().substring(1);
    text.append(inSqlString ? Quotes.escape(value) : value);
    at = variable.end();
    origins.put(text.length(), at);
  }

  private String valueOf(String name) throws SyntaxError {
    String reference = "${" + name + "}";
    String value = variables.get(name);
    if (value != null && value.indexOf(UNDECODED) >= 0) {
      throw new SyntaxError(
          source,
          at,
          "the value of "
              + reference
              + " is not text in this locale; set LC_ALL to one that 'locale -a' lists");
    } else if (value != null) {
      return value;
    } else if (command().equals("set")
        && (name.contains(".") || source.contains("-D" + name + "="))) {
      // A job's configuration fills in other properties itself.
      return reference;
    }
    throw new SyntaxError(
        source,
        at,
        reference
            + " has no value; give it one with --var "
            + name
            + "=VALUE, or write $"
            + reference
            + " to keep it");
  }

  private void endStatement() {
    Cursor statement = new Cursor(text.toString(), source, origins);
    if (!statement.atEnd()) {
      statements.add(statement);
    }
    text.setLength(0);
    origins = new TreeMap<>();
  }
}
