package io.github.odpshadoop.cli.script;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Quoted strings: {@code '...'}, {@code "..."} and the raw {@code R"(...)"}. */
final class Quotes {
  private static final Pattern ESCAPE =
      Pattern.compile("(?s)\\\\(?:u(\\p{XDigit}{4})|([0-1][0-7]{2})|(.))");

  private Quotes() {}

  static boolean opensAt(String text, int at) {
    return at < text.length()
        && (text.charAt(at) == '\'' || text.charAt(at) == '"' || isRaw(text, at));
  }

  static boolean isRaw(String text, int at) {
    char first = text.charAt(at);
    return (first == 'R' || first == 'r')
        && (text.startsWith("\"(", at + 1) || text.startsWith("'(", at + 1))
        && (at == 0 || !Cursor.isNamePart(text.charAt(at - 1)));
  }

  /** The position after the string that opens at {@code start}, or -1 if it is not closed. */
  static int end(String text, int start) {
    if (isRaw(text, start)) {
      int close = text.indexOf(")" + text.charAt(start + 1), start + 3);
      return close < 0 ? -1 : close + 2;
    }
    for (int at = start + 1; at < text.length(); at++) {
      if (text.charAt(at) == '\\') {
        at++;
      } else if (text.charAt(at) == text.charAt(start)) {
        return at + 1;
      }
    }
    return -1;
  }

  /** What a whole string, quotes included, means in SQL. */
  static String value(String quoted) {
    if (isRaw(quoted, 0)) {
      return quoted.substring(3, quoted.length() - 2);
    }
    Matcher escapes = ESCAPE.matcher(quoted.substring(1, quoted.length() - 1));
    StringBuffer value = new StringBuffer();
    while (escapes.find()) {
      escapes.appendReplacement(value, "");
      if (escapes.group(1) != null) {
        value.append((char) Integer.parseInt(escapes.group(1), 16));
      } else if (escapes.group(2) != null) {
        value.append((char) Integer.parseInt(escapes.group(2), 8));
      } else {
        int named = "0btnrZ".indexOf(escapes.group(3));
        value.append(named < 0 ? escapes.group(3) : "\0\b\t\n\r\032".charAt(named));
      }
    }
    return escapes.appendTail(value).toString();
  }

  /** Spells text so that, between quotes in SQL, it means itself. */
  static String escape(String text) {
    return text.replaceAll("[\\\\'\"]", "\\\\$0");
  }
}
