package io.github.odpshadoop.hadoop.tablefile;

import io.github.odpshadoop.bytes.ByteSink;
import io.github.odpshadoop.hadoop.fs.Failures;
import io.github.odpshadoop.hadoop.fs.NewFile;
import io.github.odpshadoop.hadoop.fs.Volume;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.zip.CRC32;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.fs.Path;

/** Writes a new file and, on a local disk, its {@link Checksums}. */
final class ChecksummedOutput extends OutputStream {
  /** Hadoop's readers take any size, and their own 512 is too short for a CPU's CRC instruction. */
  private static final int CHUNK_BYTES = 16 << 10;

  private static final int EARLY_SYNC_BYTES = 16 << 20;

  private final Volume volume;
  private final Path path;
  private final boolean durable;
  private final NewFile file;
  private final CRC32 crc = new CRC32();
  private final ByteSink sums = new ByteSink();
  private int chunkFill;
  private long unsyncedBytes;
  private CompletableFuture<?> earlySync = CompletableFuture.completedFuture(null);

  ChecksummedOutput(Volume volume, Path path, boolean durable) throws IOException {
    this.volume = volume;
    this.path = path;
    this.durable = durable;
    file = volume.create(path, durable);
    sums.writeInt(Checksums.MAGIC);
    sums.writeInt(CHUNK_BYTES);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] source, int offset, int length) throws IOException {
    int done = 0;
    while (volume.isLocal() && done < length) {
      int count = Math.min(length - done, CHUNK_BYTES - chunkFill);
      crc.update(source, offset + done, count);
      done += count;
      chunkFill += count;
      if (chunkFill == CHUNK_BYTES) {
        endChunk();
      }
    }
    file.write(source, offset, length);
    unsyncedBytes += length;
    if (unsyncedBytes >= EARLY_SYNC_BYTES && durable && volume.isLocal() && earlySync.isDone()) {
      startEarlySync();
    }
  }

  /** Lets the disk work while rows are still computed, so that the last sync has little to do. */
  private void startEarlySync() throws IOException {
    awaitEarlySync();
    unsyncedBytes = 0;
    earlySync = CompletableFuture.runAsync(Failable.asRunnable(file::sync));
  }

  /** The system may report a lost write to only one sync. */
  private void awaitEarlySync() throws IOException {
    try {
      earlySync.join();
    } catch (CompletionException e) {
      throw Failures.cannot(
          "write", path, new IOException(ExceptionUtils.getRootCause(e).getMessage(), e));
    }
  }

  private void endChunk() {
    sums.writeInt((int) crc.getValue());
    crc.reset();
    chunkFill = 0;
  }

  /** Completes what has been written. */
  void finish() throws IOException {
    if (volume.isLocal()) {
      if (chunkFill > 0) {
        endChunk();
      }
      try (NewFile beside = volume.create(FileNames.checksums(path), durable)) {
        beside.write(sums.array(), 0, sums.size());
        if (durable) {
          beside.sync();
        }
      }
    }
    if (durable) {
      awaitEarlySync();
      file.sync();
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
