package io.github.odpshadoop.bench.data;

import io.github.odpshadoop.bench.hand.Event;
import io.github.odpshadoop.bench.hand.InputRow;
import io.github.odpshadoop.bench.hand.Order;
import io.github.odpshadoop.bench.hand.PackedRow;
import io.github.odpshadoop.bench.hand.User;
import io.github.odpshadoop.bench.jobs.Columns;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A kind of input, at any size.
 *
 * @param columns in the SDK's form, such as {@code word:string,count:bigint}
 * @param handRow creates the Writable in which the hand ports store a row
 * @param divisor the table has this many times fewer rows than the workload's size
 */
public record Dataset(
    String name,
    String columns,
    Supplier<InputRow> handRow,
    int divisor,
    Layout layout,
    Generator generator) {
  public static final Dataset EVENTS = events("events", Generators::event);
  public static final Dataset LONG_QUERIES = events("long_queries", Generators::longQuery);
  public static final Dataset DISTINCT_WORDS = events("distinct_words", Generators::distinctWord);
  public static final Dataset HOT_USER = events("hot_user", Generators::hotUser);
  public static final Dataset SORTED = events("sorted", Generators::inTimeOrder);
  public static final Dataset CHINESE = events("chinese", Generators::chinese);

  /** The rows of {@link #EVENTS}, in a table of their own. */
  public static final Dataset COPY = events("copy", Generators::event);

  public static final Dataset PARTITIONED =
      new Dataset(
          "partitioned", Columns.EVENT, Event::new, 1, Layout.PARTITIONED, Generators::event);
  public static final Dataset COMPRESSED =
      new Dataset("compressed", Columns.EVENT, Event::new, 1, Layout.COMPRESSED, Generators::event);
  public static final Dataset USERS =
      new Dataset(
          "users",
          "user_id:bigint,name:string,age:bigint",
          User::new,
          Generators.EVENTS_PER_USER,
          Layout.PLAIN,
          Generators::user);
  public static final Dataset WIDE =
      new Dataset(
          "wide",
          Columns.numbered(Generators.WIDE_COUNT),
          PackedRow::new,
          10,
          Layout.PLAIN,
          Generators::wide);
  public static final Dataset SPARSE =
      new Dataset(
          "sparse",
          Columns.numbered(Columns.SPARSE_COUNT),
          PackedRow::new,
          1,
          Layout.PLAIN,
          Generators::sparse);
  public static final Dataset ORDERS =
      new Dataset(
          "orders",
          "customer:bigint,price:decimal(18,2),tags:array<string>,attributes:map<string,bigint>,"
              + "parcel:struct<city:string,grams:bigint>",
          Order::new,
          1,
          Layout.PLAIN,
          Generators::order);

  /** How the rows are stored. */
  public enum Layout {
    PLAIN,
    PARTITIONED,
    COMPRESSED
  }

  /** Makes the row at a position, in a table of {@code rows} rows. */
  public interface Generator {
    @Nullable Object[] row(SplittableRandom random, long position, long rows);
  }

  private static Dataset events(String name, Generator generator) {
    return new Dataset(name, Columns.EVENT, Event::new, 1, Layout.PLAIN, generator);
  }

  /** The table for a workload of the given size. */
  public Input at(long size) {
    return new Input(this, Math.max(1, size / divisor));
  }
}
