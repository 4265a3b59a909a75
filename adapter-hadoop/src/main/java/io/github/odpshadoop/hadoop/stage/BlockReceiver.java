package io.github.odpshadoop.hadoop.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.odpshadoop.bytes.BlockFile;
import io.github.odpshadoop.bytes.ByteSink;
import io.github.odpshadoop.bytes.ByteSource;
import io.github.odpshadoop.shuffle.BlockSource;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.jspecify.annotations.Nullable;

/** Reads the shuffle records of {@link BlockSender}, one reducer instance after another. */
final class BlockReceiver implements Closeable {
  private static final int MAX_OPEN_FILES = 128;

  private final ReduceContext<BytesWritable, BytesWritable, ?, ?> records;
  private final @Nullable File shared;

  /** The least recently used comes first. */
  private final Map<String, BlockFile> files = new LinkedHashMap<>(16, 0.75f, true);

  private boolean hasRecord;

  /** Takes the directory of the files that records point to, or null if they hold the blocks. */
  BlockReceiver(ReduceContext<BytesWritable, BytesWritable, ?, ?> records, @Nullable File shared)
      throws IOException {
    this.records = records;
    this.shared = shared;
    advance();
  }

  /** The blocks of a reducer whose number is above all that were asked for before. */
  BlockSource of(int reducer) throws IOException {
    // A reducer may return without reading all its groups.
    while (hasRecord && BlockKey.reducer(key()) < reducer) {
      advance();
    }
    return new BlockSource() {
      @Override
      public byte @Nullable [] nextBound() throws IOException {
        return hasRecord && BlockKey.reducer(key()) == reducer ? BlockKey.bound(key()) : null;
      }

      @Override
      public void take(ByteSink block) throws IOException {
        read(call(records::getCurrentValue), block);
        advance();
      }
    };
  }

  private void read(BytesWritable value, ByteSink block) throws IOException {
    if (shared == null) {
      block.clear();
      block.write(value.getBytes(), 0, value.getLength());
      return;
    }
    ByteSource pointer = new ByteSource(value.getBytes(), 0, value.getLength());
    long position = pointer.readVLong();
    open(shared, new String(pointer.readSized(), UTF_8)).read(position, block);
  }

  private BlockFile open(File directory, String name) throws IOException {
    BlockFile file = files.get(name);
    if (file == null) {
      if (files.size() == MAX_OPEN_FILES) {
        Iterator<BlockFile> oldest = files.values().iterator();
        oldest.next().close();
        oldest.remove();
      }
      file = BlockFile.open(new File(directory, name).toPath());
      files.put(name, file);
    }
    return file;
  }

  private BytesWritable key() throws IOException {
    return call(records::getCurrentKey);
  }

  private void advance() throws IOException {
    hasRecord = call(records::nextKeyValue);
  }

  private static <T> T call(HadoopCall<T> call) throws IOException {
    try {
      return call.get();
    } catch (InterruptedException e) {
      throw new IOException("The task was interrupted while it read the shuffle", e);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(files.values().toArray(new Closeable[0]));
  }

  private interface HadoopCall<T> {
    T get() throws IOException, InterruptedException;
  }
}
