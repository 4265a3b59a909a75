package io.github.odpshadoop.bench.hand;

import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;

/** Lists the queries with the shortest first, which takes a comparator. */
public final class LengthSort {
  private LengthSort() {}

  static final class ShortestFirst extends WritableComparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      // Texts of one length have the same length prefix, so it need not be skipped.
      return aLength == bLength
          ? compareBytes(a, aStart, aLength, b, bStart, bLength)
          : aLength - bLength;
    }
  }

  public static void main(String[] args) throws Exception {
    HandJob port = new HandJob(args).map(QuerySort.ByQuery.class, Text.class, LongWritable.class);
    port.job.setSortComparatorClass(ShortestFirst.class);
    port.run();
  }
}
