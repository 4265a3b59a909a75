package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Sorts rows that are mostly NULL. */
public final class SparseSort {
  private SparseSort() {}

  static final class BySecondColumn
      extends Mapper<NullWritable, PackedRow, LongWritable, PackedRow> {
    private final LongWritable key = new LongWritable();

    @Override
    protected void map(NullWritable none, PackedRow row, Context context)
        throws IOException, InterruptedException {
      key.set(row.isNull(1) ? Long.MIN_VALUE : row.number(1));
      context.write(key, row);
    }
  }

  static final class Rows extends Values<PackedRow> {}

  public static void main(String[] args) throws Exception {
    new HandJob(args)
        .map(BySecondColumn.class, LongWritable.class, PackedRow.class)
        .reduce(Rows.class, NullWritable.class, PackedRow.class)
        .run();
  }
}
