package io.github.odpshadoop.cli.studio;

import io.github.odpshadoop.bytes.ByteSink;
import io.github.odpshadoop.cli.text.ByteOrderMarks;
import io.github.odpshadoop.cli.text.Excerpt;
import io.github.odpshadoop.record.Row;
import io.github.odpshadoop.record.RowEncoder;
import io.github.odpshadoop.record.Schema;
import io.github.odpshadoop.warehouse.RowWriter;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Turns the data files of one table into stored rows. */
final class DataFileReader {
  /** The separators that Studio's local runner can be set to. */
  private static final String SEPARATORS = ",\t;| ";

  private final Schema schema;
  private final Dialect dialect;
  private final Consumer<String> warnings;
  private final Row row;
  private final RowEncoder encoder;
  private final ByteSink stored = new ByteSink();

  DataFileReader(Schema schema, Dialect dialect, Consumer<String> warnings) {
    this.schema = schema;
    this.dialect = dialect;
    this.warnings = warnings;
    row = new Row(schema);
    encoder = new RowEncoder(schema, "the table");
  }

  /** Returns the number of rows. A failure names the file, the line and the cause. */
  long copy(Path file, RowWriter writer) throws IOException {
    long rows = 0;
    try (Reader text = ByteOrderMarks.newReader(file, dialect.charset)) {
      StudioCsv csv = new StudioCsv(text, dialect.separator, schema.size());
      boolean header = false;
      try {
        while (csv.next()) {
          if (csv.fieldCount() == 1 && schema.size() > 1 && csv.fields().get(0).isEmpty()) {
            continue;
          }
          header = rows == 0 && namesColumns(csv.fields());
          encode(csv);
          writer.append(stored.array(), 0, stored.size());
          rows++;
          if (header) {
            warnings.accept(
                file + " starts with the column names, which are loaded as a row, as in Studio");
            header = false;
          }
        }
      } catch (IllegalArgumentException e) {
        String problem =
            header
                ? "it holds the column names, but Studio's files have no header"
                : e.getMessage();
        throw new IOException(file + ", line " + csv.line() + ": " + problem, e);
      }
    } catch (CharacterCodingException e) {
      throw new IOException(
          file + " is not " + dialect.charset + " text; name its encoding, such as -c gbk", e);
    }
    return rows;
  }

  private boolean namesColumns(List<String> fields) {
    return fields.size() == schema.size()
        && IntStream.range(0, fields.size()).allMatch(i -> schema.indexOf(fields.get(i)) == i);
  }

  private void encode(StudioCsv csv) {
    List<String> fields = csv.fields();
    if (csv.fieldCount() != schema.size()) {
      throw new IllegalArgumentException(
          "the table has "
              + schema.size()
              + " columns, but the line has "
              + csv.fieldCount()
              + separatorAdvice(csv));
    }
    row.clear();
    for (int column = 0; column < schema.size(); column++) {
      try {
        row.set(column, dialect.parse(schema.type(column).info(), fields.get(column)));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "column " + schema.name(column) + ": " + e.getMessage(), e);
      }
    }
    stored.clear();
    encoder.encode(row, stored);
  }

  private String separatorAdvice(StudioCsv csv) {
    List<String> fields = csv.fields();
    String line = String.join(String.valueOf(dialect.separator), fields);
    for (int i = 0; i < SEPARATORS.length(); i++) {
      char other = SEPARATORS.charAt(i);
      if (fields.size() == 1
          && other != dialect.separator
          && StringUtils.countMatches(line, other) == schema.size() - 1) {
        return "; if its fields are separated by "
            + Excerpt.of(String.valueOf(other))
            + ", say so with -fd";
      }
    }
    return ": "
        + Excerpt.of(csv.fieldCount() > fields.size() ? line + dialect.separator + "..." : line);
  }
}
