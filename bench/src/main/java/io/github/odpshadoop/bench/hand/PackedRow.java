package io.github.odpshadoop.bench.hand;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/**
 * Many nullable columns, of which every fourth is a text and the others are numbers. The row is
 * read and written as one block and parsed only as far as a job asks: a column count, a bit for
 * each column that is not NULL, and then those columns' values.
 */
public final class PackedRow implements InputRow, OutputRow {
  private final Text block = new Text();
  private int column;
  private int position;

  @Override
  public void write(DataOutput out) throws IOException {
    block.write(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    block.readFields(in);
    column = 0;
    position = 1 + (columnCount() + 7) / 8;
  }

  boolean isNull(int index) {
    return ((block.getBytes()[1 + index / 8] >> (index % 8)) & 1) == 0;
  }

  /** Reads a number that is not NULL. Columns must be read from left to right. */
  long number(int index) throws IOException {
    byte[] bytes = block.getBytes();
    for (; column < index; column++) {
      if (!isNull(column)) {
        int textLength = isText(column) ? WritableComparator.readVInt(bytes, position) : 0;
        position += WritableUtils.decodeVIntSize(bytes[position]) + textLength;
      }
    }
    return WritableComparator.readVLong(bytes, position);
  }

  /** Like {@link #number}, for a text. */
  Text text(int index, Text into) throws IOException {
    int length = (int) number(index);
    byte[] bytes = block.getBytes();
    into.set(bytes, position + WritableUtils.decodeVIntSize(bytes[position]), length);
    return into;
  }

  private int columnCount() {
    return Byte.toUnsignedInt(block.getBytes()[0]);
  }

  private static boolean isText(int index) {
    return index % 4 == 0;
  }

  @Override
  public void fill(@Nullable Object[] values) throws IOException {
    byte[] header = new byte[1 + (values.length + 7) / 8];
    header[0] = (byte) values.length;
    DataOutputBuffer cells = new DataOutputBuffer();
    for (int i = 0; i < values.length; i++) {
      if (values[i] instanceof String text) {
        Text.writeString(cells, text);
      } else if (values[i] instanceof Long number) {
        WritableUtils.writeVLong(cells, number);
      }
      header[1 + i / 8] |= (byte) (values[i] == null ? 0 : 1 << (i % 8));
    }
    block.set(header);
    block.append(cells.getData(), 0, cells.getLength());
  }

  @Override
  public List<@Nullable Object> values() throws IOException {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < columnCount(); i++) {
      if (isNull(i)) {
        values.add(null);
      } else {
        values.add(isText(i) ? text(i, new Text()).toString() : Long.valueOf(number(i)));
      }
    }
    return values;
  }
}
