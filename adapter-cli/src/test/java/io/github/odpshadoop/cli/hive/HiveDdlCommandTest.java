package io.github.odpshadoop.cli.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.odpshadoop.cli.Invocation;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code spark} profile proves that Spark takes this SQL. */
class HiveDdlCommandTest {
  @TempDir Path directory;

  @Test
  void declaresColumnsPartitionsAndLocations() {
    Invocation.run(
            directory,
            "-e",
            "create table shop.t (`date` datetime comment 'it\\'s; $5', j json, d decimal, s struct<`from`:array<datetime>>)"
                + " partitioned by (ds string); alter table shop.t add partition (ds='a:b');")
        .succeeded();

    Invocation result = Invocation.run(directory, "hive-ddl", "shop.t").succeeded();

    assertThat(result.out().replace(directory.toString(), "/DIR"))
        .isEqualTo(
            """
            CREATE DATABASE IF NOT EXISTS `shop`;
            CREATE EXTERNAL TABLE `shop`.`t` (
              `date` TIMESTAMP COMMENT 'it\\'s\\073 \\0445',
              `j` STRING,
              `d` DECIMAL(38,18),
              `s` STRUCT<`from`: ARRAY<TIMESTAMP>>
            )
            PARTITIONED BY (
              `ds` STRING
            )
            ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe'
            STORED AS SEQUENCEFILE
            LOCATION 'file:/DIR/odps-warehouse/shop/t';
            ALTER TABLE `shop`.`t` ADD IF NOT EXISTS
              PARTITION (`ds`='a:b') LOCATION 'file:/DIR/odps-warehouse/shop/t/ds=a%3Ab';
            """);
    assertThat(result.err())
        .contains("shop.t.d: DECIMAL becomes DECIMAL(38,18), where a value of more than 20 digits");
  }

  @Test
  void printsNothingIfATableIsMissing() {
    Invocation.run(directory, "-e", "create table t (n bigint);").succeeded();

    Invocation result = Invocation.run(directory, "hive-ddl", "t", "gone");

    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("Table default.gone does not exist");
    assertThat(result.status()).isEqualTo(1);
  }
}
