package io.github.odpshadoop.it.behaviour;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A column type as the model knows it: how to draw a value, and how MaxCompute orders two. It
 * shares no code with the adapter.
 */
record ModelType(String name, Function<Random, Object> values, Comparator<Object> order) {
  private static final String[] PIECES = {
    "", "a", "b", "\0", "\1", "\177", "é", "Ａ", "😀", "commonprefix", " "
  };
  private static final double[] DOUBLES = {
    0.0,
    -0.0,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MIN_VALUE,
    -Double.MAX_VALUE,
    1.5,
    -1.5
  };
  private static final Comparator<Object> BY_UTF8 =
      (left, right) ->
          Arrays.compareUnsigned(left.toString().getBytes(UTF_8), right.toString().getBytes(UTF_8));

  /** Adding zero turns -0.0 into 0.0, and Double.compare puts NaN last. */
  private static final Comparator<Object> BY_NUMBER =
      Comparator.comparingDouble(value -> ((Number) value).doubleValue() + 0.0);

  static final ModelType BIGINT = natural("bigint", 64, bits -> Math.max(bits, Long.MIN_VALUE + 1));

  static final List<ModelType> ALL =
      List.of(
          BIGINT,
          natural("tinyint", 8, bits -> (byte) bits),
          natural("smallint", 16, bits -> (short) bits),
          natural("int", 32, bits -> (int) bits),
          natural("boolean", 2, bits -> bits < 0),
          natural("decimal(38,6)", 64, bits -> BigDecimal.valueOf(bits, (int) (bits % 7))),
          natural(
              "decimal",
              64,
              bits ->
                  BigDecimal.valueOf(bits, 9)
                      .pow(2)
                      .multiply(BigDecimal.valueOf(Long.signum(bits)))),
          natural("date", 18, LocalDate::ofEpochDay),
          natural("datetime", 44, Instant::ofEpochMilli),
          natural("timestamp", 44, Instant::ofEpochMilli),
          natural(
              "timestamp_ntz", 62, bits -> LocalDateTime.parse("1970-01-01T00:00").plusNanos(bits)),
          new ModelType("double", ModelType::drawDouble, BY_NUMBER),
          new ModelType("float", random -> (float) drawDouble(random), BY_NUMBER),
          new ModelType("string", ModelType::drawText, BY_UTF8),
          new ModelType("string", random -> drawText(random).repeat(random.nextInt(40)), BY_UTF8),
          new ModelType("varchar(60)", ModelType::drawText, BY_UTF8),
          new ModelType("char(60)", random -> drawText(random).replace(" ", ""), BY_UTF8),
          new ModelType(
              "binary",
              random -> BigInteger.valueOf(drawBits(random, 24)).toByteArray(),
              (left, right) -> Arrays.compareUnsigned((byte[]) left, (byte[]) right)));

  @SuppressWarnings("unchecked")
  private static <T extends Comparable<? super T>> ModelType natural(
      String name, int bits, LongFunction<T> fromBits) {
    return new ModelType(
        name,
        random -> fromBits.apply(drawBits(random, bits)),
        (left, right) -> ((T) left).compareTo((T) right));
  }

  /** Any length is as likely as any other, and so are the ends of each length's range. */
  private static long drawBits(Random random, int bits) {
    long[] patterns = {random.nextLong(), random.nextLong(), Long.MAX_VALUE, Long.MIN_VALUE};
    return patterns[random.nextInt(patterns.length)] >> (63 - random.nextInt(bits));
  }

  private static double drawDouble(Random random) {
    return random.nextBoolean() ? DOUBLES[random.nextInt(DOUBLES.length)] : random.nextGaussian();
  }

  private static String drawText(Random random) {
    return random
        .ints(random.nextInt(5), 0, PIECES.length)
        .mapToObj(i -> PIECES[i])
        .collect(Collectors.joining());
  }

  /** Draws from a set of values that has about this size and includes NULL. */
  Supplier<Object> source(Random random, int distinct) {
    List<Object> pool = new ArrayList<>(Collections.singleton(null));
    Stream.generate(() -> values.apply(random)).limit(distinct).forEach(pool::add);
    return () -> pool.get(random.nextInt(pool.size()));
  }
}
