package io.github.odpshadoop.cli.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Fields of CSV, as slices of the chunk, in which doubled quotes are made single. Only an unquoted
 * null indicator is NULL. {@link Chunks} must agree with this on where a quote opens.
 */
final class CsvFields extends Fields {

  private final TextFormat format;
  private final byte[] delimiter;

  private int position;
  private long lines;

  CsvFields(Chunk chunk, TextFormat format, int columns) {
    super(chunk, format, columns);
    this.format = format;
    delimiter = format.fieldDelimiter.getBytes(UTF_8);
  }

  @Override
  boolean advance() {
    while (format.studio && isLineEnd(position)) {
      passLineEnd();
    }
    linesBefore = lines;
    if (position == size) {
      return false;
    }
    count = 0;
    recordStart = position;
    readField();
    while (position < size && !isLineEnd(position)) {
      position += delimiter.length;
      readField();
    }
    recordEnd = position;
    if (position < size) {
      passLineEnd();
    }
    return true;
  }

  /** Stops at a delimiter, a line's end or the chunk's. */
  private void readField() {
    if (format.studio) {
      skipPadding();
    }
    if (position < size && bytes[position] == '"') {
      readQuoted();
      return;
    }
    int start = position;
    int end = start;
    while (!endsField(end)) {
      end++;
    }
    position = end;
    while (format.studio && end > start && isPadding(bytes[end - 1])) {
      end--;
    }
    addUnquoted(start, end);
  }

  private void readQuoted() {
    int start = position + 1;
    int at = nextQuote(start);
    int end = at;
    while (at + 1 < size && bytes[at + 1] == '"') {
      int next = nextQuote(at + 2);
      System.arraycopy(bytes, at + 1, bytes, end, next - at);
      end += next - at - 1;
      at = next;
    }
    // Excerpts of the record must not show what the move has left behind.
    Arrays.fill(bytes, end + 1, at + 1, (byte) ' ');
    position = at + 1;
    skipPadding();
    if (!endsField(position)) {
      throw new IllegalArgumentException(
          "text follows the closing quote of a field; a quote inside one is written twice");
    }
    add(start, end, false);
  }

  /** Counts the lines on the way. */
  private int nextQuote(int from) {
    for (int at = from; at < size; at++) {
      byte next = bytes[at];
      if (next == '"') {
        return at;
      } else if (next == '\r' || (next == '\n' && bytes[at - 1] != '\r')) {
        lines++;
      }
    }
    throw new IllegalArgumentException("a quote is not closed");
  }

  private void skipPadding() {
    while (!endsField(position) && isPadding(bytes[position])) {
      position++;
    }
  }

  private boolean endsField(int at) {
    return at == size
        || isLineEnd(at)
        || (bytes[at] == delimiter[0]
            && (delimiter.length == 1 || Utf8.startsWith(bytes, at, size, delimiter)));
  }

  private boolean isLineEnd(int at) {
    return at < size && (bytes[at] == '\n' || bytes[at] == '\r');
  }

  private void passLineEnd() {
    boolean both = bytes[position] == '\r' && position + 1 < size && bytes[position + 1] == '\n';
    position += both ? 2 : 1;
    lines++;
  }
}
