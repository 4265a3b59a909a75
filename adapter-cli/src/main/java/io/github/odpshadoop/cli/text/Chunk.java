package io.github.odpshadoop.cli.text;

/** Whole records of a file, in UTF-8. Reading the fields of CSV changes the bytes. */
public final class Chunk {
  final byte[] bytes;
  final int size;
  final boolean startsFile;

  Chunk(byte[] bytes, int size, boolean startsFile) {
    this.bytes = bytes;
    this.size = size;
    this.startsFile = startsFile;
  }

  public boolean startsFile() {
    return startsFile;
  }
}
