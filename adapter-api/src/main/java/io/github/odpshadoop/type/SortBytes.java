package io.github.odpshadoop.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.odpshadoop.bytes.ByteSink;
import io.github.odpshadoop.bytes.ByteSource;
import io.github.odpshadoop.bytes.Bytes;

/**
 * Encodings that sort as unsigned bytes in the order of their values. None is a prefix of another,
 * so they can be joined into keys of several columns, and inverted for descending order.
 *
 * <ul>
 *   <li>NULL is the byte 0, with which nothing else starts.
 *   <li>An integer is a byte for sign and length, then its significant bytes.
 *   <li>A string is its bytes and then the byte 1; each byte below 3 is preceded by a 2.
 * </ul>
 */
public final class SortBytes {
  public static final int NULL = 0;
  static final int END = 1;
  static final int ESCAPE = 2;
  private static final int ZERO = 0x80;

  private SortBytes() {}

  public static void writeLong(ByteSink out, long value) {
    int count = Bytes.significantBytes(value < 0 ? ~value : value);
    out.writeByte(value < 0 ? ZERO - 1 - count : ZERO + count);
    out.writeLowBytes(value, count);
  }

  /** Reads an integer whose bytes are inverted if {@code mask} is -1, and as they are if 0. */
  public static long readLong(ByteSource in, int mask) {
    int header = (in.readByte() ^ mask) & 0xFF;
    int count = header >= ZERO ? header - ZERO : ZERO - 1 - header;
    long low = count == Long.BYTES ? -1 : (1L << (count << 3)) - 1;
    long value = (in.readLowBytes(count) ^ mask) & low;
    return header >= ZERO ? value : value | ~low;
  }

  /** Writes a number with -0.0 equal to 0.0, and all NaNs as one value after infinity. */
  public static void writeDouble(ByteSink out, double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    writeLong(out, bits < 0 ? bits ^ Long.MAX_VALUE : bits);
  }

  public static void writeString(ByteSink out, byte[] bytes, int offset, int length) {
    byte[] target = out.reserve(2 * length + 1);
    int at = out.size();
    for (int i = offset; i < offset + length; i++) {
      byte next = bytes[i];
      if ((next & 0xFF) <= ESCAPE) {
        target[at++] = ESCAPE;
      }
      target[at++] = next;
    }
    target[at] = END;
    out.setSize(at + 1);
  }

  public static void writeString(ByteSink out, String text) {
    int length = text.length();
    byte[] target = out.reserve(length + 1);
    int start = out.size();
    for (int i = 0; i < length; i++) {
      char next = text.charAt(i);
      if (next <= ESCAPE || next >= 0x80) {
        byte[] utf8 = text.getBytes(UTF_8);
        writeString(out, utf8, 0, utf8.length);
        return;
      }
      target[start + i] = (byte) next;
    }
    target[start + length] = END;
    out.setSize(start + length + 1);
  }

  /** Appends a string's bytes to {@code out}; {@code mask} is as for {@link #readLong}. */
  public static void readString(ByteSource in, int mask, ByteSink out) {
    byte[] source = in.array();
    byte[] target = out.reserve(in.remaining());
    int from = in.position();
    int to = out.size();
    for (int next = source[from++] ^ mask; next != END; next = source[from++] ^ mask) {
      target[to++] = (byte) (next == ESCAPE ? source[from++] ^ mask : next);
    }
    in.skip(from - in.position());
    out.setSize(to);
  }
}
