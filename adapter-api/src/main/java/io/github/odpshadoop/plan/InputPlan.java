package io.github.odpshadoop.plan;

import io.github.odpshadoop.record.Schema;
import io.github.odpshadoop.warehouse.Partition;
import io.github.odpshadoop.warehouse.TableName;
import org.jspecify.annotations.Nullable;

/** One entry of a job's inputs. */
public final class InputPlan {
  public final TableName table;
  public final Partition selection;
  public final String label;

  /** The table's data columns. */
  public final Schema stored;

  /** The mapper of this entry alone, if it has one. */
  public final @Nullable String mapperClass;

  private final int[] columns;

  InputPlan(
      TableName table,
      Partition selection,
      String label,
      Schema stored,
      int[] columns,
      @Nullable String mapperClass) {
    this.table = table;
    this.selection = selection;
    this.label = label;
    this.stored = stored;
    this.columns = columns;
    this.mapperClass = mapperClass;
  }

  /** The positions of the columns that the mapper sees. */
  public int[] columns() {
    return columns.clone();
  }
}
