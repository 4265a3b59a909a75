package io.github.odpshadoop.bench.hand;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;

/** An order, with its price in cents and its collections in reused arrays. */
public final class Order implements InputRow {
  private static final int MAX_ELEMENTS = 8;

  long customer;
  long cents;
  int tagCount;
  final Text[] tags = texts();
  long grams;
  private int attributeCount;
  private final Text[] attributeNames = texts();
  private final long[] attributeValues = new long[MAX_ELEMENTS];
  private final Text city = new Text();

  private static Text[] texts() {
    return Stream.generate(Text::new).limit(MAX_ELEMENTS).toArray(Text[]::new);
  }

  long attribute(Text name) {
    for (int i = 0; i < attributeCount; i++) {
      if (attributeNames[i].equals(name)) {
        return attributeValues[i];
      }
    }
    throw new NoSuchElementException("No attribute " + name);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeLong(customer);
    out.writeLong(cents);
    out.writeByte(tagCount);
    for (int i = 0; i < tagCount; i++) {
      tags[i].write(out);
    }
    out.writeByte(attributeCount);
    for (int i = 0; i < attributeCount; i++) {
      attributeNames[i].write(out);
      WritableUtils.writeVLong(out, attributeValues[i]);
    }
    city.write(out);
    out.writeLong(grams);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    customer = in.readLong();
    cents = in.readLong();
    tagCount = in.readByte();
    for (int i = 0; i < tagCount; i++) {
      tags[i].readFields(in);
    }
    attributeCount = in.readByte();
    for (int i = 0; i < attributeCount; i++) {
      attributeNames[i].readFields(in);
      attributeValues[i] = WritableUtils.readVLong(in);
    }
    city.readFields(in);
    grams = in.readLong();
  }

  @Override
  public void fill(Object[] values) {
    customer = (Long) values[0];
    cents = ((BigDecimal) values[1]).movePointRight(2).longValueExact();
    tagCount = 0;
    ((List<?>) values[2]).forEach(tag -> tags[tagCount++].set((String) tag));
    attributeCount = 0;
    for (Map.Entry<?, ?> attribute : ((Map<?, ?>) values[3]).entrySet()) {
      attributeNames[attributeCount].set((String) attribute.getKey());
      attributeValues[attributeCount++] = (Long) attribute.getValue();
    }
    List<?> parcel = (List<?>) values[4];
    city.set((String) parcel.get(0));
    grams = (Long) parcel.get(1);
  }
}
