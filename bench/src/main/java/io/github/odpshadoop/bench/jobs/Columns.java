package io.github.odpshadoop.bench.jobs;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The columns of the tables whose whole rows are shuffled. */
public final class Columns {
  public static final String EVENT =
      "user_id:bigint,item_id:bigint,event_time:bigint,amount:double,city:string,query:string";

  public static final int SPARSE_COUNT = 40;

  private Columns() {}

  /** Columns {@code c0}, {@code c1} and so on: every fourth is a STRING, the others BIGINT. */
  public static String numbered(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "c" + i + (i % 4 == 0 ? ":string" : ":bigint"))
        .collect(Collectors.joining(","));
  }
}
