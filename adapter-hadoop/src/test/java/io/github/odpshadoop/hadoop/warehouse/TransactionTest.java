package io.github.odpshadoop.hadoop.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.odpshadoop.warehouse.Table;
import io.github.odpshadoop.warehouse.Warehouse;
import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransactionTest {
  @Test
  void fillsAndReplacesTables(@TempDir File directory) throws IOException {
    Warehouse warehouse =
        FileSystemWarehouse.open(new Path(directory + "/w"), new Configuration(false));
    Table table = Tables.create(warehouse, "t", "day");
    Tables.append(warehouse, table, Tables.partition("day", "周一/a"), "a", "b");
    Tables.append(warehouse, table, Tables.partition("day", "周一/a"), "c");
    Tables.commit(
        warehouse,
        tx -> {
          tx.truncate(table, Tables.partition("day", "2"));
          Tables.putFile(tx, "..", "dots", false);
          tx.renameTable(table, Tables.name("u"));
        });
    assertThat(Tables.dump(warehouse))
        .containsExactly("u[line]", "u/day=2[]", "u/day=周一/a[a, b, c]", "..:dots");
  }
}
