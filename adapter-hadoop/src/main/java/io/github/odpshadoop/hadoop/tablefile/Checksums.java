package io.github.odpshadoop.hadoop.tablefile;

import io.github.odpshadoop.bytes.ByteSink;
import io.github.odpshadoop.bytes.Bytes;
import io.github.odpshadoop.hadoop.fs.Volume;
import java.io.Closeable;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Verifies a local file against the hidden file that Hadoop's local file system keeps beside it:
 * "crc\0", the size of a chunk, then each chunk's CRC-32. HDFS verifies its own.
 */
final class Checksums implements Closeable {
  static final int MAGIC = 0x63726300;

  private static final int HEADER_BYTES = 2 * Integer.BYTES;
  private static final int MAX_CHUNK_BYTES = 16 << 20;

  private final Path file;
  private final FSDataInputStream sums;
  private final int chunkBytes;
  private final CRC32 crc = new CRC32();
  private final ByteSink expected = new ByteSink();

  private Checksums(Path file, FSDataInputStream sums, int chunkBytes) {
    this.file = file;
    this.sums = sums;
    this.chunkBytes = chunkBytes;
  }

  /** Returns null if there are none, as for a file that a plain copy has put into a table. */
  static @Nullable Checksums open(Volume volume, Path file, long length) throws IOException {
    FileStatus status = volume.isLocal() ? volume.status(FileNames.checksums(file)) : null;
    if (status == null) {
      return null;
    }
    FSDataInputStream sums = volume.open(status.getPath());
    try {
      byte[] header = new byte[HEADER_BYTES];
      sums.readFully(header, 0, (int) Math.min(HEADER_BYTES, status.getLen()));
      int chunkBytes = Bytes.getInt(header, Integer.BYTES);
      if (Bytes.getInt(header, 0) != MAGIC
          || chunkBytes <= 0
          || chunkBytes > MAX_CHUNK_BYTES
          || status.getLen() != HEADER_BYTES + chunks(length, chunkBytes) * Integer.BYTES) {
        throw FileNames.damaged(file, "it does not fit the checksums in " + status.getPath());
      }
      return new Checksums(file, sums, chunkBytes);
    } catch (IOException e) {
      sums.close();
      throw e;
    }
  }

  private static long chunks(long length, int chunkBytes) {
    return (length + chunkBytes - 1) / chunkBytes;
  }

  int chunkBytes() {
    return chunkBytes;
  }

  /** Checks whole chunks, which were read from {@code position}. The file's last may be short. */
  void verify(long position, byte[] data, int offset, int length) throws IOException {
    int sumBytes = (int) chunks(length, chunkBytes) * Integer.BYTES;
    byte[] stored = expected.reserve(sumBytes);
    sums.seek(HEADER_BYTES + position / chunkBytes * Integer.BYTES);
    sums.readFully(stored, 0, sumBytes);
    for (int done = 0, at = 0; done < length; done += chunkBytes, at += Integer.BYTES) {
      crc.reset();
      crc.update(data, offset + done, Math.min(chunkBytes, length - done));
      if ((int) crc.getValue() != Bytes.getInt(stored, at)) {
        throw FileNames.damaged(file, "wrong checksum for the bytes from " + (position + done));
      }
    }
  }

  @Override
  public void close() throws IOException {
    sums.close();
  }
}
