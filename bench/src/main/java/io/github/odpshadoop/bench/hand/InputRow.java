package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** A row that the benchmark's generator can fill. Jobs do not use this. */
public interface InputRow extends Writable {
  void fill(@Nullable Object[] values) throws IOException;
}
