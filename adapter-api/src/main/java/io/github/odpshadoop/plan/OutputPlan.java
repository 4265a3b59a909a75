package io.github.odpshadoop.plan;

import io.github.odpshadoop.record.Schema;
import io.github.odpshadoop.warehouse.Partition;
import io.github.odpshadoop.warehouse.Table;
import io.github.odpshadoop.warehouse.TableName;

/** One table or partition that a job writes. */
public final class OutputPlan {
  public final TableName table;

  /** See {@link Table#version}. */
  public final String tableVersion;

  public final Partition partition;
  public final String label;
  public final Schema schema;

  OutputPlan(Table table, Partition partition, String label) {
    this.table = table.name();
    this.tableVersion = table.version();
    this.partition = partition;
    this.label = label;
    this.schema = table.schema();
  }
}
