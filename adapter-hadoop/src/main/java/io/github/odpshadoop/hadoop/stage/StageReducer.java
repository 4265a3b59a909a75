package io.github.odpshadoop.hadoop.stage;

import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Runs the reducer instances whose blocks come to one Hadoop task, the empty ones too. */
final class StageReducer extends Reducer<BytesWritable, BytesWritable, NullWritable, NullWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    int task = context.getTaskAttemptID().getTaskID().getId();
    new Attempt(context)
        .run(
            (host, runner) -> {
              int stage = host.address.stage;
              if (stage + 1 < host.plan().stages()) {
                host.sendBlocksTo(ForwardingMapper.outlet(host.blocksForNextStage()));
              }
              int reducers = host.reducersAfter(stage);
              int first =
                  BlockPartitioner.firstReducer(task, reducers, context.getNumReduceTasks());
              int end =
                  BlockPartitioner.firstReducer(task + 1, reducers, context.getNumReduceTasks());
              try (BlockReceiver blocks = new BlockReceiver(context, host.blockDirectory(stage))) {
                for (int reducer = first; reducer < end; reducer++) {
                  runner.runReducer(stage + 1, reducer, blocks.of(reducer));
                }
              }
              return first;
            },
            runner -> {});
  }
}
