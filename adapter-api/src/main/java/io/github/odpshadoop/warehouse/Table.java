package io.github.odpshadoop.warehouse;

import com.aliyun.odps.Column;
import io.github.odpshadoop.record.Schema;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** A table as it was when it was looked up. */
public final class Table {
  private final TableName name;
  private final TableDefinition definition;
  private final String version;
  private final Instant created;
  private final Instant altered;

  public Table(
      TableName name,
      TableDefinition definition,
      String version,
      Instant created,
      Instant altered) {
    this.name = name;
    this.definition = definition;
    this.version = version;
    this.created = created;
    this.altered = altered;
  }

  public TableName name() {
    return name;
  }

  public TableDefinition definition() {
    return definition;
  }

  /** Changes when the table is altered or created anew, so that a commit can notice. */
  public String version() {
    return version;
  }

  public Instant created() {
    return created;
  }

  public Instant altered() {
    return altered;
  }

  /** Builds the schema of the data columns. */
  public Schema schema() {
    return new Schema(definition.columns());
  }

  /** Checks that a selection names only partition columns, and puts it in the table's order. */
  public Partition selection(Partition given) throws WarehouseException {
    Map<String, String> unknown = new LinkedHashMap<>(given.values());
    Map<String, String> ordered = new LinkedHashMap<>();
    for (Column column : definition.partitionColumns()) {
      String value = unknown.remove(column.getName().toLowerCase(Locale.ROOT));
      if (value != null) {
        ordered.put(column.getName(), value);
      }
    }
    if (!unknown.isEmpty()) {
      throw new WarehouseException(
          "Table " + name + " has no partition column " + unknown.keySet().iterator().next());
    }
    return new Partition(ordered);
  }

  /** Like {@link #selection}, but every partition column needs a value. */
  public Partition partition(Partition given) throws WarehouseException {
    Partition partition = selection(given);
    for (Column column : definition.partitionColumns()) {
      if (!partition.values().containsKey(column.getName().toLowerCase(Locale.ROOT))) {
        throw new WarehouseException(
            "Table " + name + " needs a value for its partition column " + column.getName());
      }
    }
    return partition;
  }
}
