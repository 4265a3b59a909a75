package io.github.odpshadoop.bench.data;

import com.aliyun.odps.data.SimpleStruct;
import com.aliyun.odps.type.StructTypeInfo;
import com.aliyun.odps.type.TypeInfoFactory;
import io.github.odpshadoop.bench.jobs.Columns;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of the datasets. Each method is a {@link Dataset.Generator}. */
final class Generators {
  static final int EVENTS_PER_USER = 20;
  static final int WIDE_COUNT = 200;

  private static final int USER = 0;
  private static final int TIME = 2;
  private static final int CITY = 4;
  private static final int QUERY = 5;

  private static final long FIRST_USER = 10_000_000;
  private static final long START_MILLIS = Instant.parse("2024-01-01T00:00:00Z").toEpochMilli();
  private static final long SPAN_MILLIS = TimeUnit.DAYS.toMillis(30);
  private static final String LONG_PREFIX =
      "https://shop.example.com/catalogue/search/results?locale=en_GB&layout=grid&order=relevance&page=1&q=";
  private static final StructTypeInfo PARCEL =
      TypeInfoFactory.getStructTypeInfo(
          List.of("city", "grams"), List.of(TypeInfoFactory.STRING, TypeInfoFactory.BIGINT));

  private static final Vocabulary WORDS = Vocabulary.latin(200_000);
  private static final Vocabulary CITIES = Vocabulary.latin(400);
  private static final Vocabulary TAGS = Vocabulary.latin(5000);
  private static final Vocabulary CHINESE_WORDS = Vocabulary.chinese(200_000);
  private static final Vocabulary CHINESE_CITIES = Vocabulary.chinese(400);

  private Generators() {}

  static Object[] event(SplittableRandom random, long position, long rows) {
    return new Object[] {
      skewedUser(random, rows),
      1 + random.nextLong(1_000_000),
      START_MILLIS + random.nextLong(SPAN_MILLIS),
      // Sums of quarters are exact in any order, so results can be compared bit for bit.
      random.nextInt(2000) / 4.0,
      CITIES.pick(random),
      WORDS.phrase(random)
    };
  }

  static Object[] longQuery(SplittableRandom random, long position, long rows) {
    Object[] event = event(random, position, rows);
    event[QUERY] = LONG_PREFIX + event[QUERY];
    return event;
  }

  static Object[] distinctWord(SplittableRandom random, long position, long rows) {
    Object[] event = event(random, position, rows);
    // An odd factor maps different positions to different numbers.
    event[QUERY] = Long.toHexString(position * 0x9E3779B97F4A7C15L);
    return event;
  }

  static Object[] hotUser(SplittableRandom random, long position, long rows) {
    Object[] event = event(random, position, rows);
    if (random.nextInt(10) > 0) {
      event[USER] = FIRST_USER;
    }
    return event;
  }

  static Object[] inTimeOrder(SplittableRandom random, long position, long rows) {
    Object[] event = event(random, position, rows);
    event[TIME] = START_MILLIS + position * (SPAN_MILLIS / rows);
    return event;
  }

  static Object[] chinese(SplittableRandom random, long position, long rows) {
    Object[] event = event(random, position, rows);
    event[CITY] = CHINESE_CITIES.pick(random);
    event[QUERY] = CHINESE_WORDS.phrase(random);
    return event;
  }

  static Object[] user(SplittableRandom random, long position, long rows) {
    return new Object[] {
      FIRST_USER + position, WORDS.pick(random) + " " + WORDS.pick(random), random.nextLong(18, 80)
    };
  }

  static @Nullable Object[] wide(SplittableRandom random, long position, long rows) {
    return numbered(random, WIDE_COUNT, 1);
  }

  static @Nullable Object[] sparse(SplittableRandom random, long position, long rows) {
    return numbered(random, Columns.SPARSE_COUNT, 0.1);
  }

  static Object[] order(SplittableRandom random, long position, long rows) {
    Map<String, Long> attributes = new LinkedHashMap<>();
    attributes.put("discount", random.nextLong(50));
    attributes.put("quantity", random.nextLong(1, 10));
    attributes.put("warehouse", random.nextLong(1000));
    return new Object[] {
      skewedUser(random, rows),
      BigDecimal.valueOf(random.nextLong(1_000_000), 2),
      Stream.generate(() -> TAGS.pick(random)).limit(random.nextInt(1, 5)).toList(),
      attributes,
      new SimpleStruct(PARCEL, List.<Object>of(CITIES.pick(random), random.nextLong(20_000)))
    };
  }

  /** The busiest hundredth of the users have a fifth of the rows. */
  private static long skewedUser(SplittableRandom random, long rows) {
    double uniform = random.nextDouble();
    long users = Math.max(1, rows / EVENTS_PER_USER);
    return FIRST_USER + (long) (uniform * uniform * uniform * users);
  }

  private static @Nullable Object[] numbered(SplittableRandom random, int count, double filled) {
    @Nullable Object[] values = new Object[count];
    for (int i = 0; i < count; i++) {
      if (random.nextDouble() < filled) {
        values[i] = i % 4 == 0 ? TAGS.pick(random) : Long.valueOf(random.nextLong(1_000_000));
      }
    }
    return values;
  }
}
