package io.github.odpshadoop.cli.diff;

import com.aliyun.odps.Column;
import com.aliyun.odps.type.DecimalTypeInfo;
import com.aliyun.odps.type.TypeInfo;
import com.aliyun.odps.type.TypeInfoFactory;
import io.github.odpshadoop.cli.session.Failure;
import io.github.odpshadoop.cli.session.Session;
import io.github.odpshadoop.cli.text.DelimitedReader;
import io.github.odpshadoop.cli.text.TextFormat;
import io.github.odpshadoop.cli.text.TunnelOption;
import io.github.odpshadoop.record.Row;
import io.github.odpshadoop.warehouse.Partition;
import io.github.odpshadoop.warehouse.RowWriter;
import io.github.odpshadoop.warehouse.Table;
import io.github.odpshadoop.warehouse.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A file that {@code tunnel download} wrote, or a directory of them, loaded into a table. */
final class Export {
  /** As many as a DECIMAL of MaxCompute has on either side of the point. */
  private static final int SPARE_DIGITS = 38;

  final Operand operand;

  /** What neither the options nor any value of the file show it to have kept. */
  final Set<Loss> losses = EnumSet.noneOf(Loss.class);

  Export(
      Session session,
      String typed,
      Operand like,
      Map<TunnelOption, String> given,
      ScratchTables scratch)
      throws IOException {
    Map<TunnelOption, String> options = new HashMap<>(given);
    options.putIfAbsent(TunnelOption.TIME_ZONE, session.zone().getId());
    TextFormat format = new TextFormat(options);
    if (options.getOrDefault(TunnelOption.NULL_INDICATOR, "").trim().isEmpty()) {
      losses.add(Loss.EMPTY_STRINGS);
    }
    if (!options.getOrDefault(TunnelOption.DATE_FORMAT_PATTERN, "").contains("S")) {
      losses.add(Loss.MILLISECONDS);
    }
    List<Column> columns = new ArrayList<>();
    // Built anew, since a NULL in a NOT NULL column is a difference like any other.
    like.dataColumns()
        .forEach(
            column -> columns.add(new Column(column.getName(), unrounded(column.getTypeInfo()))));
    if (TunnelOption.WITH_PARTITION.flag(options, false)) {
      columns.addAll(like.partitionColumns());
    }
    List<Path> files = files(session.existingPath(typed));
    Table table = scratch.create(columns);
    session.change(
        transaction ->
            load(
                files,
                new DelimitedReader(table.schema(), format, session::warn),
                table,
                transaction));
    operand = new Operand(typed, table, Partition.NONE);
  }

  /** Rounding the file's decimals to the table's scale would hide a scale that is too small. */
  private static TypeInfo unrounded(TypeInfo type) {
    if (!(type instanceof DecimalTypeInfo)) {
      return type;
    }
    DecimalTypeInfo decimal = (DecimalTypeInfo) type;
    return TypeInfoFactory.getDecimalTypeInfo(
        decimal.getPrecision() + 2 * SPARE_DIGITS, decimal.getScale() + SPARE_DIGITS);
  }

  private static List<Path> files(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return Collections.singletonList(path);
    }
    try (Stream<Path> entries = Files.list(path)) {
      List<Path> files =
          entries
              .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
              .sorted()
              .collect(Collectors.toList());
      if (files.isEmpty() || files.stream().anyMatch(Files::isDirectory)) {
        throw new Failure("The directory " + path + " must hold exported files and nothing else");
      }
      return files;
    }
  }

  private void load(List<Path> files, DelimitedReader reader, Table table, Transaction transaction)
      throws IOException {
    Row row = new Row(table.schema());
    Fingerprint probe = new Fingerprint(EnumSet.copyOf(losses), losses::remove);
    try (RowWriter writer = transaction.append(table, Partition.NONE)) {
      for (Path file : files) {
        reader.read(
            file,
            (bytes, offset, length) -> {
              writer.append(bytes, offset, length);
              row.load(bytes, offset, length);
              for (int column = 0; column < row.getColumnCount() && !losses.isEmpty(); column++) {
                probe.clear().add(row, column, false);
              }
            });
      }
    }
  }
}
