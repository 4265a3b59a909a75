package io.github.odpshadoop.bench.data;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A dataset at one size. It comes in shards, each with its own seed and its own file. */
public record Input(Dataset dataset, long rows) {
  private static final long SEED = 20240101;
  private static final long MAX_SHARD_ROWS = 2_500_000;
  private static final long MAX_PARTITIONS = 1000;
  private static final long MIN_PARTITION_ROWS = 100;

  interface RowSink {
    void accept(@Nullable Object[] values) throws IOException;
  }

  interface ShardTask {
    void run(int shard) throws IOException;
  }

  /** The name of its table, directory or file. */
  public String name() {
    return dataset.name() + "_" + rows;
  }

  int shards() {
    return (int)
        (dataset.layout() == Dataset.Layout.PARTITIONED
            ? Math.min(MAX_PARTITIONS, 1 + rows / MIN_PARTITION_ROWS)
            : 1 + (rows - 1) / MAX_SHARD_ROWS);
  }

  void generate(int shard, RowSink sink) throws IOException {
    SplittableRandom random = new SplittableRandom(SEED + shard);
    long end = rows * (shard + 1) / shards();
    for (long position = rows * shard / shards(); position < end; position++) {
      sink.accept(dataset.generator().row(random, position, rows));
    }
  }

  void forEachShardInParallel(ShardTask task) {
    IntStream.range(0, shards())
        .parallel()
        .forEach(
            shard -> {
              try {
                task.run(shard);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }
}
