package io.github.odpshadoop.bench.data;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sums up rows so that two outputs can be compared. Their order does not count, except for the
 * sequence of values in the column that a workload sorts by.
 */
public final class Digest {
  /** In place of a column, for output that has no order. */
  public static final int UNORDERED = -1;

  private static final long FACTOR = 0x9E3779B97F4A7C15L;

  private final int sortColumn;
  private long rows;
  private long content;
  private long order;

  /** What equal outputs have in common. */
  public record Value(long rows, long content, long order) {}

  public Digest(int sortColumn) {
    this.sortColumn = sortColumn;
  }

  public void add(List<? extends @Nullable Object> row) {
    long hash = 0;
    for (Object value : row) {
      hash = mix(hash, hash(value));
    }
    rows++;
    content += hash;
    if (sortColumn != UNORDERED) {
      order = mix(order, hash(row.get(sortColumn)));
    }
  }

  public Value value() {
    return new Value(rows, content, order);
  }

  private static long hash(@Nullable Object value) {
    if (value == null) {
      return FACTOR;
    } else if (value instanceof Long number) {
      return number;
    } else if (value instanceof Double number) {
      return Double.doubleToLongBits(number);
    } else if (value instanceof BigDecimal number) {
      return hash(number.stripTrailingZeros().toPlainString());
    }
    String text = (String) value;
    long hash = 0;
    for (int i = 0; i < text.length(); i++) {
      hash = mix(hash, text.charAt(i));
    }
    return hash;
  }

  private static long mix(long hash, long value) {
    long mixed = (hash + value + 1) * FACTOR;
    return (mixed ^ (mixed >>> 32)) * FACTOR;
  }
}
