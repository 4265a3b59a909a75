package io.github.odpshadoop.cli.diff;

import com.aliyun.odps.OdpsType;
import io.github.odpshadoop.record.Row;
import io.github.odpshadoop.record.Schema;
import io.github.odpshadoop.warehouse.Partition;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Turns the rows of one table or partition into the compared columns of a side. */
final class Conversion {
  final int side;

  private final List<String> names;
  private final Partition partition;
  private final Row converted;

  /** Where each compared column is among the stored ones, or -1 for a partition column. */
  private final int[] columns;

  private final boolean sameTypes;
  private final boolean sameColumns;

  Conversion(Comparison comparison, int side, Schema stored, Partition partition) {
    this.side = side;
    this.partition = partition;
    names = comparison.sides.get(side).columns;
    converted = new Row(new Schema(comparison.columns));
    columns = names.stream().mapToInt(stored::indexOf).toArray();
    sameTypes =
        IntStream.range(0, columns.length)
            .allMatch(
                i ->
                    columns[i] >= 0
                        && stored
                            .type(columns[i])
                            .info()
                            .equals(comparison.columns.get(i).getTypeInfo()));
    sameColumns = sameTypes && Arrays.equals(columns, IntStream.range(0, stored.size()).toArray());
  }

  /** The result is valid until the next call. */
  Row apply(Row source) {
    if (sameColumns) {
      return source;
    } else if (sameTypes) {
      converted.select(source, columns);
      return converted;
    }
    for (int i = 0; i < columns.length; i++) {
      Object given =
          columns[i] < 0 ? partition.values().get(names.get(i)) : source.value(columns[i]);
      boolean widens =
          given instanceof Number
              && converted.schema().type(i).info().getOdpsType() == OdpsType.BIGINT;
      converted.set(
          i, widens ? Long.valueOf(((Number) Objects.requireNonNull(given)).longValue()) : given);
    }
    return converted;
  }
}
