package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** A row whose values the benchmark can compare. Jobs do not use this. */
public interface OutputRow extends Writable {
  List<@Nullable Object> values() throws IOException;
}
