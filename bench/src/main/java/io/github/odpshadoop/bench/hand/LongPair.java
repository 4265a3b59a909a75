package io.github.odpshadoop.bench.hand;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Partitioner;

/** Two numbers that sort by the first and then the second, without being deserialized. */
final class LongPair implements WritableComparable<LongPair>, OutputRow {
  static {
    WritableComparator.define(LongPair.class, new ByBoth());
  }

  long first;
  long second;

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeLong(first);
    out.writeLong(second);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    first = in.readLong();
    second = in.readLong();
  }

  @Override
  public int compareTo(LongPair other) {
    return first == other.first
        ? Long.compare(second, other.second)
        : Long.compare(first, other.first);
  }

  @Override
  public List<Object> values() {
    return List.of(first, second);
  }

  static final class ByBoth extends WritableComparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      int order = Long.compare(readLong(a, aStart), readLong(b, bStart));
      return order != 0 ? order : Long.compare(readLong(a, aStart + 8), readLong(b, bStart + 8));
    }
  }

  static final class ByFirst extends WritableComparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return Long.compare(readLong(a, aStart), readLong(b, bStart));
    }
  }

  static final class FirstPartitioner extends Partitioner<LongPair, Writable> {
    @Override
    public int getPartition(LongPair key, Writable value, int reducers) {
      return Math.floorMod(key.first, reducers);
    }
  }
}
