package io.github.odpshadoop.cli.studio;

import io.github.odpshadoop.cli.session.Session;
import io.github.odpshadoop.cli.text.ChunkedFile;
import io.github.odpshadoop.cli.text.RecordTooLongException;
import io.github.odpshadoop.record.Schema;
import io.github.odpshadoop.warehouse.RowWriter;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Turns one data file into stored rows. */
final class DataFileReader {
  private final Path file;
  private final RowWriter writer;
  private final Consumer<String> warnings;
  private long lines;
  private long rows;

  DataFileReader(Path file, RowWriter writer, Consumer<String> warnings) {
    this.file = file;
    this.writer = writer;
    this.warnings = warnings;
  }

  /** Returns the number of rows. A failure names the file, the line and the cause. */
  long copy(Schema schema, Dialect dialect) throws IOException {
    try {
      ChunkedFile.parse(
          file,
          dialect.format,
          chunk -> new StudioParser(schema, dialect).parse(chunk),
          this::take,
          bytes -> {});
    } catch (RecordTooLongException e) {
      throw new IOException(atLine() + e.getMessage(), e);
    } catch (CharacterCodingException e) {
      throw new IOException(file + ": " + Dialect.notText(dialect.format.charset()), e);
    }
    return rows;
  }

  private void take(StudioParser parsed) throws IOException {
    Session.checkInterrupt();
    lines += parsed.lines;
    if (parsed.problem != null) {
      throw new IOException(atLine() + parsed.problem);
    } else if (parsed.hasHeader) {
      warnings.accept(
          file + " starts with the column names, which are loaded as a row, as in Studio");
    }
    parsed.rows.writeTo(writer::append);
    rows += parsed.rows.rows();
  }

  private String atLine() {
    return file + ", line " + (lines + 1) + ": ";
  }
}
