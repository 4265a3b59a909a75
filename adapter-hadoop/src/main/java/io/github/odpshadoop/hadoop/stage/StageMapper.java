package io.github.odpshadoop.hadoop.stage;

import io.github.odpshadoop.hadoop.exchange.Bundle;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Runs the mapper instances of a bundle. */
final class StageMapper extends Mapper<NullWritable, FloatWritable, BytesWritable, BytesWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Bundle bundle = ((BundleSplit) context.getInputSplit()).bundle();
    float bytes = Math.max(1, bundle.bytes());
    new Attempt(context)
        .run(
            (host, runner) -> {
              host.sendBlocksTo(context::write);
              for (int i = 0; i < bundle.tasks.size(); i++) {
                runner.runMapper(bundle.firstInstance + i, bundle.tasks.get(i));
              }
              return bundle.firstInstance;
            },
            runner -> {
              context.getCurrentValue().set(Math.min(1, runner.bytesRead() / bytes));
              context.nextKeyValue();
            });
  }
}
