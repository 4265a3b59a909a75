package io.github.odpshadoop.cli.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.odpshadoop.bytes.ByteSink;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Fields of real CSV. Only an unquoted null indicator is NULL. */
final class CsvFields extends Fields {
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;
  private final byte[] delimiter;
  private final byte[] nullIndicator;
  private final ByteSink unquoted = new ByteSink();

  CsvFields(Chunks.Chunk chunk, TextFormat format, int columns) throws IOException {
    super(columns);
    parser =
        CSVParser.parse(
            new ByteArrayInputStream(chunk.bytes, 0, chunk.size),
            ISO_8859_1,
            format.csvOverBytes());
    records = parser.iterator();
    delimiter = format.fieldDelimiter.getBytes(UTF_8);
    nullIndicator = format.nullIndicator.getBytes(UTF_8);
  }

  @Override
  boolean advance() {
    linesBefore = parser.getCurrentLineNumber();
    try {
      if (!records.hasNext()) {
        return false;
      }
    } catch (UncheckedIOException e) {
      throw new IllegalArgumentException(
          "a quoted field is not closed, or has text after its closing quote", e);
    }
    count = 0;
    unquoted.clear();
    for (String field : records.next().values()) {
      if (count > 0) {
        unquoted.write(delimiter, 0, delimiter.length);
      }
      byte[] content = field == null ? nullIndicator : field.getBytes(ISO_8859_1);
      unquoted.write(content, 0, content.length);
      add(unquoted.size() - content.length, unquoted.size(), field == null);
    }
    bytes = unquoted.array();
    recordEnd = unquoted.size();
    return true;
  }
}
