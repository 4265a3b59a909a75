package io.github.odpshadoop.cli.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Parses a delimited file on every core and in constant memory. */
public final class ChunkedFile {
  private ChunkedFile() {}

  /**
   * Gives the parser's results to the consumer, in order and on this thread.
   *
   * @param progress is told how many bytes of the file have been read
   * @throws RecordTooLongException for the record after the last consumed one
   * @throws CharacterCodingException if converting the file to UTF-8 fails
   */
  public static <T> void parse(
      Path file,
      TextFormat format,
      IOFunction<Chunk, T> parser,
      IOConsumer<T> consumer,
      LongConsumer progress)
      throws IOException {
    try (BoundedInputStream counted =
            BoundedInputStream.builder().setInputStream(Files.newInputStream(file)).get();
        OrderedWork<T> work = new OrderedWork<>(consumer)) {
      Chunks chunks = new Chunks(asUtf8(counted, format), format);
      while (true) {
        Chunk chunk;
        try {
          chunk = chunks.next();
        } catch (RecordTooLongException e) {
          work.finish();
          throw e;
        }
        if (chunk == null) {
          break;
        }
        work.submit(chunk.size, () -> parser.apply(chunk));
        progress.accept(counted.getCount());
      }
      work.finish();
    }
  }

  /** A byte order mark overrides the charset option, as in odpscmd. */
  private static InputStream asUtf8(InputStream in, TextFormat format) throws IOException {
    BOMInputStream unmarked = ByteOrderMarks.skip(in);
    Charset charset = ByteOrderMarks.charset(unmarked, format.charset);
    if (charset.equals(UTF_8)) {
      return unmarked;
    }
    return ReaderInputStream.builder()
        .setReader(new InputStreamReader(unmarked, charset.newDecoder()))
        .setCharset(UTF_8)
        .get();
  }
}
