package io.github.odpshadoop.cli.diff;

import com.aliyun.odps.OdpsType;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.mapred.MapperBase;
import io.github.odpshadoop.bytes.ByteSink;
import io.github.odpshadoop.record.Row;
import io.github.odpshadoop.record.RowEncoder;
import io.github.odpshadoop.record.Schema;
import io.github.odpshadoop.warehouse.Partition;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Sends each row, converted to the compared columns, to where its partners go. */
final class DiffMapper extends MapperBase {
  /**
   * A group is one value of the user's key or, without one, the rows that differ at most in their
   * floating-point numbers. With a key, {@code rest} holds the exact part of the other columns.
   */
  static final String KEY_SCHEMA =
      "bucket:string,rest:string,position:double,numbers:string,side:bigint";

  static final String VALUE_SCHEMA = "stored:string";
  static final String GROUP_COLUMN = "bucket";
  static final int GROUP = 0;
  static final int REST = 1;
  static final int POSITION = 2;
  static final int NUMBERS = 3;
  static final int SIDE = 4;

  private final ByteSink stored = new ByteSink();
  private final Map<Integer, int[]> sourceColumns = new TreeMap<>();
  private Comparison comparison;
  private Partition partition;
  private Fingerprint print;
  private Row row;
  private RowEncoder encoder;
  private Record key;
  private Record value;

  @Override
  public void setup(TaskContext context) throws IOException {
    comparison = Comparison.load(context.getJobConf());
    partition = new Partition(context.getInputTableInfo().getPartSpec());
    print = new Fingerprint(comparison.losses, loss -> context.getCounter(loss).increment(1));
    row = new Row(new Schema(comparison.columns));
    encoder = new RowEncoder(row.schema(), "the comparison");
    key = context.createMapOutputKeyRecord();
    value = context.createMapOutputValueRecord();
  }

  @Override
  public void map(long number, Record record, TaskContext context) throws IOException {
    // Only our own record shows values as they are stored, with a TIMESTAMP's nanoseconds.
    Row source = (Row) record;
    if (sourceColumns.isEmpty()) {
      findColumns(source.schema(), context.getInputTableInfo());
    }
    for (Map.Entry<Integer, int[]> side : sourceColumns.entrySet()) {
      Object[] values = convert(source, side.getValue(), comparison.sides.get(side.getKey()));
      fillKey(values, side.getKey());
      row.set(values);
      stored.clear();
      encoder.encode(row, stored);
      value.setString(0, stored.toByteArray());
      context.write(key, value);
    }
  }

  private void findColumns(Schema schema, TableInfo input) {
    for (int i = 0; i < comparison.sides.size(); i++) {
      Side side = comparison.sides.get(i);
      if (side.holds(input)) {
        sourceColumns.put(i, side.columns.stream().mapToInt(schema::indexOf).toArray());
      }
    }
    if (sourceColumns.isEmpty()) {
      throw new IllegalStateException(input + " belongs to neither side");
    }
  }

  private Object[] convert(Row source, int[] columns, Side side) {
    Object[] values = new Object[columns.length];
    for (int i = 0; i < columns.length; i++) {
      Object given =
          columns[i] < 0 ? partition.values().get(side.columns.get(i)) : source.value(columns[i]);
      boolean widens =
          given instanceof Number && comparison.columns.get(i).getType() == OdpsType.BIGINT;
      values[i] =
          widens ? Long.valueOf(((Number) Objects.requireNonNull(given)).longValue()) : given;
    }
    return values;
  }

  private void fillKey(Object[] values, int side) {
    print.clear();
    for (int column : comparison.key) {
      print.add(comparison.columns.get(column).getTypeInfo(), values[column], true);
    }
    boolean keyed = !comparison.key.isEmpty();
    key.setString(keyed ? GROUP : REST, print.bytes());
    print.clear();
    for (int column = 0; column < values.length; column++) {
      if (!comparison.key.contains(column)) {
        print.add(comparison.columns.get(column).getTypeInfo(), values[column], false);
      }
    }
    key.setString(keyed ? REST : GROUP, print.bytes());
    double[] numbers = print.numbers();
    ByteBuffer packed = ByteBuffer.allocate(numbers.length * Double.BYTES);
    packed.asDoubleBuffer().put(numbers);
    key.setDouble(POSITION, comparison.tolerance.position(numbers));
    key.setString(NUMBERS, packed.array());
    key.setBigint(SIDE, (long) side);
  }
}
