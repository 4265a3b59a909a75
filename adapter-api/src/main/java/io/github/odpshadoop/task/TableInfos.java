package io.github.odpshadoop.task;

import com.aliyun.odps.Column;
import com.aliyun.odps.data.TableInfo;
import io.github.odpshadoop.record.Schema;
import io.github.odpshadoop.warehouse.Partition;
import io.github.odpshadoop.warehouse.TableName;
import java.util.LinkedHashMap;

/** Describes tables to user code and to people. */
public final class TableInfos {
  private TableInfos() {}

  public static TableInfo of(TableName table, Partition partition, Schema schema, String label) {
    String[] columns = schema.columns().stream().map(Column::getName).toArray(String[]::new);
    return new TableInfo(
        table.project(), table.table(), new LinkedHashMap<>(partition.values()), columns, label);
  }

  static String display(TableName table, Partition partition) {
    return partition.isEmpty() ? table.toString() : table + "/" + partition;
  }
}
