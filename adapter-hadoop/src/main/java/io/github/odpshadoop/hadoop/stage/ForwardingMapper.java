package io.github.odpshadoop.hadoop.stage;

import io.github.odpshadoop.bytes.ByteSink;
import io.github.odpshadoop.bytes.ByteSource;
import io.github.odpshadoop.hadoop.exchange.Bundle;
import io.github.odpshadoop.plan.FileSlice;
import io.github.odpshadoop.plan.MapTask;
import io.github.odpshadoop.warehouse.RowReader;
import io.github.odpshadoop.warehouse.RowWriter;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Hands the blocks that a pipeline's last stage has sorted to this stage's shuffle. */
final class ForwardingMapper
    extends Mapper<NullWritable, FloatWritable, BytesWritable, BytesWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Bundle bundle = ((BundleSplit) context.getInputSplit()).bundle();
    new Attempt(context)
        .run(
            (host, runner) -> {
              for (MapTask task : bundle.tasks) {
                for (FileSlice slice : task.slices) {
                  try (RowReader rows = host.read(slice)) {
                    while (rows.next()) {
                      host.pulse.run();
                      ByteSource row = new ByteSource(rows.buffer(), rows.offset(), rows.length());
                      context.write(
                          new BytesWritable(row.readSized()), new BytesWritable(row.readSized()));
                    }
                  }
                }
              }
              return bundle.firstInstance;
            },
            runner -> {});
  }

  /** Writes shuffle records as the rows that this mapper reads. */
  static BlockSender.Outlet outlet(RowWriter rows) {
    ByteSink row = new ByteSink();
    return (key, value) -> {
      row.clear();
      row.writeSized(key.getBytes(), 0, key.getLength());
      row.writeSized(value.getBytes(), 0, value.getLength());
      rows.append(row.array(), 0, row.size());
    };
  }
}
