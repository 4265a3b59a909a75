package io.github.odpshadoop.cli.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.odpshadoop.bytes.Bytes;
import java.io.IOException;
import org.apache.commons.lang3.ArrayUtils;

/** Goes through the records of a chunk, and shows each as slices of bytes. */
abstract class Fields {
  /** The array that holds the record, from {@link #recordStart} to {@link #recordEnd}. */
  byte[] bytes = Bytes.EMPTY;

  int recordStart;
  int recordEnd;

  /** How many fields the record has; only those that the arrays have room for are shown. */
  int count;

  final int[] starts;
  final int[] ends;
  final boolean[] nulls;

  /** The lines of the chunk before the record; after the last record, all of them. */
  long linesBefore;

  /** How lines have ended so far, if no record delimiter was given. */
  boolean sawLineFeed;

  boolean sawLoneReturn;

  Fields(int columns) {
    starts = new int[columns];
    ends = new int[columns];
    nulls = new boolean[columns];
  }

  static Fields of(Chunks.Chunk chunk, TextFormat format, int columns) throws IOException {
    // Without a quote CSV is plain fields, which are found much faster.
    boolean hasQuote =
        format.csv && ArrayUtils.lastIndexOf(chunk.bytes, (byte) '"', chunk.size - 1) >= 0;
    return hasQuote
        ? new CsvFields(chunk, format, columns)
        : new PlainFields(chunk, format, columns);
  }

  /**
   * Moves to the next record. A blank line is one only for a table of one column.
   *
   * @throws IllegalArgumentException if its quotes are malformed
   */
  final boolean next() {
    while (advance()) {
      if (count > 1 || starts.length == 1 || !isBlank(0)) {
        return true;
      }
    }
    return false;
  }

  abstract boolean advance();

  final void add(int start, int end, boolean isNull) {
    if (count < starts.length) {
      starts[count] = start;
      ends[count] = end;
      nulls[count] = isNull;
    }
    count++;
  }

  final boolean isBlank(int field) {
    for (int at = starts[field]; at < ends[field]; at++) {
      if (bytes[at] != ' ' && bytes[at] != '\t') {
        return false;
      }
    }
    return true;
  }

  final boolean isInQuotes(int field) {
    return ends[field] - starts[field] >= 2
        && bytes[starts[field]] == '"'
        && bytes[ends[field] - 1] == '"';
  }

  final String text(int field) {
    return new String(bytes, starts[field], ends[field] - starts[field], UTF_8);
  }

  final String excerpt() {
    return Excerpt.of(bytes, recordStart, recordEnd);
  }
}
