package io.github.odpshadoop.it.spark;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Values of one column type, each as tunnel's text and then as Spark's SQL. */
record Sample(String type, String usual, String usualSql, String extreme, String extremeSql) {
  static final List<Sample> EVERY_TYPE =
      List.of(
          new Sample("tinyint", "7", "7Y", "-128", "-128Y"),
          new Sample("smallint", "300", "300S", "-32768", "-32768S"),
          new Sample("int", "70000", "70000", "-2147483648", "-2147483648"),
          new Sample("bigint", "-113", "-113L", "9223372036854775807", "9223372036854775807L"),
          new Sample("float", "1.5", "1.5F", "-Infinity", "float('-inf')"),
          new Sample("double", "0.1", "0.1D", "NaN", "double('NaN')"),
          new Sample("boolean", "true", "true", "false", "false"),
          new Sample("decimal(10,2)", "12.5", "12.50BD", "-99999999.99", "-99999999.99BD"),
          new Sample("decimal(38,0)", "1000", "1000BD", "9".repeat(38), "9".repeat(38) + "BD"),
          new Sample(
              "decimal",
              "0",
              "0BD",
              "-99999999999999999999.000000000000000001",
              "-99999999999999999999.000000000000000001BD"),
          new Sample("string", "绿茶\t😀", "'绿茶\\t😀'", "", "''"),
          new Sample("varchar(5)", "ab ", "'ab '", "一二三四五", "'一二三四五'"),
          new Sample("char(4)", "ab", "'ab  '", "一二三四", "'一二三四'"),
          new Sample("binary", "AP8K", "X'00FF0A'", "", "X''"),
          new Sample("date", "2024-02-29", "date'2024-02-29'", "1901-12-31", "date'1901-12-31'"),
          new Sample(
              "datetime",
              "2024-03-01 08:00:00.025",
              "timestamp'2024-03-01 08:00:00.025'",
              "9999-12-31 23:59:59.999",
              "timestamp'9999-12-31 23:59:59.999'"),
          new Sample(
              "timestamp",
              "2024-03-01 08:00:00.123456",
              "timestamp'2024-03-01 08:00:00.123456'",
              "1969-06-01 00:00:00.000001",
              "timestamp'1969-06-01 00:00:00.000001'"),
          new Sample(
              "timestamp_ntz",
              "2024-03-01 08:00:00.5",
              "timestamp'2024-03-01 08:00:00.5Z'",
              "2100-01-01 00:00:00",
              "timestamp'2100-01-01 00:00:00Z'"),
          new Sample("json", "{\"a\":[1]}", "'{\"a\":[1]}'", "null", "'null'"),
          new Sample(
              "array<bigint>",
              "[1,null,3,4,5,6,7,8,9]",
              "array(1L,null,3L,4L,5L,6L,7L,8L,9L)",
              "[]",
              "array()"),
          new Sample(
              "map<string,double>",
              "{\"a\":1.5}",
              "map('a',1.5D)",
              "{\"\":null}",
              "map('',double(null))"),
          new Sample(
              "struct<`from`:datetime,tags:map<int,array<decimal(5,1)>>>",
              "[\"2024-03-01 08:00:00\",{\"1\":[2.5]}]",
              "named_struct('from',timestamp'2024-03-01 08:00:00','tags',map(1,array(2.5BD)))",
              "[null,null]",
              "named_struct('from',null,'tags',null)"));

  static String columns() {
    return IntStream.range(0, EVERY_TYPE.size())
        .mapToObj(i -> "c" + i + " " + EVERY_TYPE.get(i).type)
        .collect(Collectors.joining(", "));
  }

  /** Three rows: usual values, extreme ones, and NULLs. */
  static String text() {
    return String.join(
        "\n", row(Sample::usual, "|"), row(Sample::extreme, "|"), row(sample -> "NULL", "|"));
  }

  /** The same rows as a query. */
  static String query() {
    return Stream.of(
            row(Sample::usualSql, ","), row(Sample::extremeSql, ","), row(sample -> "NULL", ","))
        .collect(Collectors.joining(" UNION ALL SELECT ", "SELECT ", ""));
  }

  private static String row(Function<Sample, String> value, String delimiter) {
    return EVERY_TYPE.stream().map(value).collect(Collectors.joining(delimiter));
  }
}
