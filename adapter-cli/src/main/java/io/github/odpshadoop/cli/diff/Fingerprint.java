package io.github.odpshadoop.cli.diff;

import com.aliyun.odps.OdpsType;
import com.aliyun.odps.data.Binary;
import com.aliyun.odps.data.Struct;
import com.aliyun.odps.type.ArrayTypeInfo;
import com.aliyun.odps.type.MapTypeInfo;
import com.aliyun.odps.type.StructTypeInfo;
import com.aliyun.odps.type.TypeInfo;
import io.github.odpshadoop.bytes.ByteSink;
import io.github.odpshadoop.record.Row;
import io.github.odpshadoop.type.SortBytes;
import io.github.odpshadoop.type.ValueType;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Values in the form in which they are compared: the finite floating-point numbers, and bytes for
 * all else. Values are equal if their bytes are the same and their numbers are close. The bytes
 * sort as the values do. Reusable, for one thread.
 */
final class Fingerprint {
  private static final int ABSENT = 0;
  private static final int EXACT = 1;
  private static final int NUMBER = 2;

  private final Set<Loss> losses;
  private final Consumer<Loss> onLoss;
  private final IdentityHashMap<TypeInfo, ValueType> types = new IdentityHashMap<>();
  private final ByteSink bytes = new ByteSink();
  private final ByteSink text = new ByteSink();
  private double[] numbers = new double[8];
  private int count;

  /** Tells the listener of each value that one of the losses changes. */
  Fingerprint(Set<Loss> losses, Consumer<Loss> onLoss) {
    this.losses = losses;
    this.onLoss = onLoss;
  }

  Fingerprint clear() {
    bytes.clear();
    count = 0;
    return this;
  }

  byte[] bytes() {
    return bytes.toByteArray();
  }

  /** Sets a STRING to {@link #bytes}. */
  void putBytes(Row target, int column) {
    target.putUtf8(column, bytes.array(), 0, bytes.size());
  }

  double[] numbers() {
    return Arrays.copyOf(numbers, count);
  }

  /** Adds a cell. The numbers in an {@code exact} one go among the bytes. */
  Fingerprint add(Row row, int column, boolean exact) {
    TypeInfo type = row.schema().type(column).info();
    if (row.isNull(column)) {
      bytes.writeByte(ABSENT);
    } else if (type.getOdpsType() == OdpsType.STRING) {
      text.clear();
      row.copyUtf8(column, text);
      boolean absent = text.size() == 0 && loses(Loss.EMPTY_STRINGS);
      bytes.writeByte(absent ? ABSENT : EXACT);
      if (!absent) {
        SortBytes.writeString(bytes, text.array(), 0, text.size());
      }
    } else if (type.getOdpsType() == OdpsType.BIGINT) {
      bytes.writeByte(EXACT);
      SortBytes.writeLong(bytes, Objects.requireNonNull(row.getBigint(column)));
    } else {
      add(type, row.value(column), exact);
    }
    return this;
  }

  private void add(TypeInfo type, @Nullable Object value, boolean exact) {
    if (value == null || (isEmptyText(value) && loses(Loss.EMPTY_STRINGS))) {
      bytes.writeByte(ABSENT);
    } else if (!exact
        && (value instanceof Double || value instanceof Float)
        && Double.isFinite(((Number) value).doubleValue())) {
      bytes.writeByte(NUMBER);
      numbers = count < numbers.length ? numbers : Arrays.copyOf(numbers, 2 * count);
      // Adding zero turns -0.0 into 0.0.
      numbers[count++] = ((Number) value).doubleValue() + 0.0;
    } else {
      bytes.writeByte(EXACT);
      addContent(type, value, exact);
    }
  }

  private static boolean isEmptyText(Object value) {
    return value.equals("") || (value instanceof Binary && ((Binary) value).length() == 0);
  }

  private boolean loses(Loss loss) {
    if (losses.contains(loss)) {
      onLoss.accept(loss);
    }
    return losses.contains(loss);
  }

  private void addContent(TypeInfo type, Object value, boolean exact) {
    if (type instanceof ArrayTypeInfo) {
      bytes.writeInt(((List<?>) value).size());
      ((List<?>) value)
          .forEach(element -> add(((ArrayTypeInfo) type).getElementTypeInfo(), element, exact));
    } else if (type instanceof MapTypeInfo) {
      addEntries((MapTypeInfo) type, (Map<?, ?>) value, exact);
    } else if (type instanceof StructTypeInfo) {
      List<TypeInfo> fields = ((StructTypeInfo) type).getFieldTypeInfos();
      for (int i = 0; i < fields.size(); i++) {
        add(fields.get(i), ((Struct) value).getFieldValue(i), exact);
      }
    } else {
      Instant seconds =
          type.getOdpsType() == OdpsType.DATETIME
              ? ((Instant) value).truncatedTo(ChronoUnit.SECONDS)
              : null;
      boolean cut = seconds != null && !seconds.equals(value) && loses(Loss.MILLISECONDS);
      typeOf(type).writeSortKey(bytes, cut ? Objects.requireNonNull(seconds) : value);
    }
  }

  /** The order of a map's entries means nothing. */
  private void addEntries(MapTypeInfo type, Map<?, ?> map, boolean exact) {
    SortedMap<ByteBuffer, Map.Entry<?, ?>> sorted = new TreeMap<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      ByteSink key = new ByteSink();
      typeOf(type.getKeyTypeInfo()).writeSortKey(key, entry.getKey());
      sorted.put(ByteBuffer.wrap(key.toByteArray()), entry);
    }
    bytes.writeInt(sorted.size());
    for (Map.Entry<?, ?> entry : sorted.values()) {
      add(type.getKeyTypeInfo(), entry.getKey(), true);
      add(type.getValueTypeInfo(), entry.getValue(), exact);
    }
  }

  private ValueType typeOf(TypeInfo type) {
    return types.computeIfAbsent(type, ValueType::of);
  }
}
