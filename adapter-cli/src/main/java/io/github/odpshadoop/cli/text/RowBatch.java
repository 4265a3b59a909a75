package io.github.odpshadoop.cli.text;

import io.github.odpshadoop.bytes.ByteSink;
import java.io.IOException;
import java.util.Arrays;

/** Stored rows on their way from one thread to another. */
final class RowBatch {
  /** Small enough to stay in a core's cache, large enough to hide the handover. */
  static final int USUAL_BYTES = 128 << 10;

  /** Rows are appended here, each followed by {@link #endRow}. */
  final ByteSink bytes = new ByteSink(USUAL_BYTES + USUAL_BYTES / 8);

  private int[] ends = new int[2048];
  private int rows;

  void endRow() {
    if (rows == ends.length) {
      ends = Arrays.copyOf(ends, 2 * rows);
    }
    ends[rows++] = bytes.size();
  }

  /** Forgets what was appended since the last whole row. */
  void dropUnendedRow() {
    bytes.setSize(rows == 0 ? 0 : ends[rows - 1]);
  }

  int rows() {
    return rows;
  }

  void writeTo(RowSink sink) throws IOException {
    int start = 0;
    for (int i = 0; i < rows; i++) {
      sink.accept(bytes.array(), start, ends[i] - start);
      start = ends[i];
    }
  }
}
