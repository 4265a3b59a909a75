package io.github.odpshadoop.cli.studio;

import io.github.odpshadoop.record.RowEncoder;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * Splits text into records as Studio's local runner does: spaces and tabs around a field are
 * dropped unless they are inside its quotes, and empty lines are passed over. What that runner
 * would silently cut off, such as text after a closing quote, is refused.
 */
final class StudioCsv {
  private static final int END = -1;

  private final Reader in;
  private final char separator;
  private final int maxFields;
  private final char[] buffer = new char[1 << 14];
  private final StringBuilder field = new StringBuilder();
  private final List<String> fields = new ArrayList<>();
  private int position;
  private int size;
  private int current = '\n';
  private long currentLine;
  private long line = 1;
  private long fieldCount;

  /** Keeps the first {@code maxFields} of a record, and only counts the others. */
  StudioCsv(Reader in, char separator, int maxFields) {
    this.in = in;
    this.separator = separator;
    this.maxFields = maxFields;
  }

  /** The line, counted from 1, on which the record starts. */
  long line() {
    return line;
  }

  List<String> fields() {
    return fields;
  }

  long fieldCount() {
    return fieldCount;
  }

  /**
   * Moves to the next record, or returns false at the end.
   *
   * @throws IllegalArgumentException if the record is malformed
   */
  boolean next() throws IOException {
    while (isLineEnd()) {
      advance();
    }
    line = currentLine;
    fields.clear();
    fieldCount = 0;
    if (current == END) {
      return false;
    }
    readField();
    while (current == separator) {
      advance();
      readField();
    }
    return true;
  }

  private void readField() throws IOException {
    field.setLength(0);
    skipPadding();
    boolean quoted = current == '"';
    if (quoted) {
      readQuoted();
    }
    String text = quoted ? field.toString() : StringUtils.stripEnd(readUnquoted(), " \t");
    if (fieldCount++ < maxFields) {
      fields.add(text);
    }
  }

  private String readUnquoted() throws IOException {
    if (current != END) {
      // Most fields end within the buffer, and are cut out of it whole.
      int start = position - 1;
      for (int end = start; end < size; end++) {
        if (endsField(buffer[end])) {
          current = buffer[end];
          position = end + 1;
          return new String(buffer, start, end - start);
        }
      }
    }
    while (!endsField(current)) {
      take();
    }
    return field.toString();
  }

  private void readQuoted() throws IOException {
    advance();
    while (true) {
      if (current == END) {
        throw new IllegalArgumentException("a quote is not closed");
      } else if (current == '"') {
        advance();
        if (current != '"') {
          break;
        }
      }
      take();
    }
    skipPadding();
    if (!endsField(current)) {
      throw new IllegalArgumentException(
          "text follows the closing quote of a field; a quote inside one is written twice");
    }
  }

  private void take() throws IOException {
    if (field.length() == RowEncoder.MAX_CELL_BYTES) {
      throw new IllegalArgumentException(
          "a field exceeds the limit of " + (RowEncoder.MAX_CELL_BYTES >> 20) + " MB");
    }
    field.append((char) current);
    advance();
  }

  private void skipPadding() throws IOException {
    while (isPadding()) {
      advance();
    }
  }

  private boolean isPadding() {
    return (current == ' ' || current == '\t') && current != separator;
  }

  private boolean isLineEnd() {
    return current == '\n' || current == '\r';
  }

  private boolean endsField(int next) {
    return next == separator || next == END || next == '\n' || next == '\r';
  }

  private void advance() throws IOException {
    if (position == size) {
      size = Math.max(0, in.read(buffer));
      position = 0;
    }
    int next = size == 0 ? END : buffer[position++];
    if (current == '\n' || (current == '\r' && next != '\n')) {
      currentLine++;
    }
    current = next;
  }
}
