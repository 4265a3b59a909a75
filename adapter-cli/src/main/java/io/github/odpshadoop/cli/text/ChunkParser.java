package io.github.odpshadoop.cli.text;

import com.aliyun.odps.Column;
import com.aliyun.odps.OdpsType;
import io.github.odpshadoop.record.Row;
import io.github.odpshadoop.record.RowEncoder;
import io.github.odpshadoop.record.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Turns one chunk of a file into stored rows, and keeps what it has to say about them. */
final class ChunkParser {
  final RowBatch rows = new RowBatch();

  /** In the order of their lines. Parsing stops at a {@link Kind#REFUSAL}. */
  final List<Finding> findings = new ArrayList<>();

  final int bytes;
  long lines;
  boolean sawQuotedText;
  boolean sawBareText;
  boolean sawLineFeed;
  boolean sawLoneReturn;

  private final Schema schema;
  private final TextFormat format;
  private final long maxBadRecords;
  private final OdpsType[] types;
  private final ValueText values;
  private final Row row;
  private final RowEncoder encoder;
  private final boolean doubtsQuotes;

  ChunkParser(Schema schema, TextFormat format, int bytes, long maxBadRecords) {
    this.schema = schema;
    this.format = format;
    this.bytes = bytes;
    this.maxBadRecords = maxBadRecords;
    types = schema.columns().stream().map(Column::getType).toArray(OdpsType[]::new);
    values = new ValueText(format);
    row = new Row(schema);
    encoder = new RowEncoder(schema, "the table");
    doubtsQuotes = !format.isGiven(TunnelOption.CSV_FORMAT);
  }

  ChunkParser parse(Chunk chunk) {
    Fields fields = Fields.of(chunk, format, types.length);
    try {
      if (chunk.startsFile) {
        Doubts.checkDelimiter(chunk, format, types.length);
        if (fields.next() && !isHeader(fields)) {
          take(fields);
        }
      }
      while (findings.size() <= maxBadRecords + 1 && fields.next()) {
        take(fields);
      }
    } catch (IllegalArgumentException e) {
      report(Kind.REFUSAL, fields, ": " + e.getMessage());
    }
    lines = fields.linesBefore;
    sawLineFeed = fields.sawLineFeed;
    sawLoneReturn = fields.sawLoneReturn;
    return this;
  }

  private boolean isHeader(Fields first) {
    if (Doubts.namesColumns(first, schema)) {
      if (!format.isGiven(TunnelOption.HEADER)) {
        throw new IllegalArgumentException(
            "the first row holds the column names; add -h true to skip it, or -h false if it is data");
      } else if (format.header
          && IntStream.range(0, types.length).anyMatch(i -> first.columnNamed(i, schema) != i)) {
        report(
            Kind.WARNING,
            first,
            ": the header has the columns in another order than "
                + schema
                + ", and fields are loaded by position");
      }
    }
    return format.header;
  }

  /** Stores a record or reports it as bad. Throws if it puts the whole file in doubt. */
  private void take(Fields fields) {
    if (fields.count != types.length && doubtsQuotes && Doubts.cutsQuotedField(fields)) {
      throw new IllegalArgumentException(
          "a quoted field holds the delimiter or a line break in "
              + fields.excerpt()
              + "; "
              + Doubts.QUOTES_ADVICE);
    } else if (!format.passesBytes && !fields.isText()) {
      String advice =
          Arrays.asList(types).contains(OdpsType.BINARY)
              ? "; BINARY can be given in Base64 with -bf base64"
              : "";
      if (!format.isGiven(TunnelOption.CHARSET)) {
        throw new IllegalArgumentException(
            "the bytes are not UTF-8; " + Doubts.CHARSET_ADVICE + advice);
      }
      report(Kind.BAD_RECORD, fields, ": the bytes are not UTF-8" + advice);
    } else if (fields.count != types.length && format.strictSchema) {
      report(
          Kind.BAD_RECORD,
          fields,
          ": column mismatch, expected "
              + types.length
              + " columns, "
              + fields.count
              + " columns found in "
              + fields.excerpt()
              + "; check the data or the delimiter, -fd, or let -ss false drop extra fields and fill missing ones");
    } else {
      store(fields);
    }
  }

  private void store(Fields fields) {
    row.clear();
    int given = Math.min(fields.count, types.length);
    int column = 0;
    try {
      for (; column < given; column++) {
        if (!fields.nulls[column]) {
          set(fields, column);
        }
      }
      rows.add(row, encoder);
    } catch (IllegalArgumentException e) {

      if (column == given) {
        report(Kind.BAD_RECORD, fields, ": " + e.getMessage());
        return;
      }
      String problem =
          ", column " + (column + 1) + " (" + schema.name(column) + "): " + e.getMessage();
      problem +=
          Doubts.namesColumns(fields, schema)
              ? "; this row holds the column names, which only a file's first row may"
              : Doubts.nullAdvice(fields, column, format);
      boolean quoted = doubtsQuotes && fields.isInQuotes(column);
      report(
          quoted ? Kind.REFUSAL : Kind.BAD_RECORD,
          fields,
          quoted ? problem + "; " + Doubts.QUOTES_ADVICE : problem);
    }
  }

  private void set(Fields fields, int column) {
    fields.checkLength(column);
    if (ValueText.isText(types[column])) {
      boolean quoted = fields.isInQuotes(column);
      sawQuotedText |= quoted;
      sawBareText |= !quoted;
    }
    if (!values.setUsual(row, column, types[column], fields)) {
      setOther(fields, column);
    }
  }

  private void setOther(Fields fields, int column) {
    int from = fields.starts[column];
    int to = fields.ends[column];
    if (types[column] == OdpsType.BINARY && !format.base64) {
      row.set(column, format.checkRawBinary(Arrays.copyOfRange(fields.bytes, from, to)));
    } else if (ValueText.canBeEmpty(types[column])
        || !format.nullIndicator.isEmpty()
        || !fields.isBlank(column)) {
      String text = Utf8.decode(fields.bytes, from, to);
      if (text == null) {
        throw new IllegalArgumentException(
            schema.type(column) + " holds only UTF-8, not " + Excerpt.of(fields.bytes, from, to));
      }
      row.set(column, values.parse(schema.type(column).info(), text));
    }
  }

  private void report(Kind kind, Fields fields, String problem) {
    findings.add(new Finding(kind, fields.linesBefore, problem));
  }

  enum Kind {
    WARNING,
    /** Fails the file unless bad records may be discarded. */
    BAD_RECORD,
    REFUSAL
  }

  /** Something about one line. */
  static final class Finding {
    final Kind kind;
    final long linesBefore;

    /** What follows the line's number in a message. */
    final String problem;

    Finding(Kind kind, long linesBefore, String problem) {
      this.kind = kind;
      this.linesBefore = linesBefore;
      this.problem = problem;
    }
  }
}
