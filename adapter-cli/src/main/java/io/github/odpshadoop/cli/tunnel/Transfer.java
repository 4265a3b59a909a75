package io.github.odpshadoop.cli.tunnel;

import io.github.odpshadoop.cli.text.TunnelOption;
import io.github.odpshadoop.warehouse.Partition;
import java.util.Map;

/** What a tunnel statement says. */
final class Transfer {
  final String path;
  final String table;
  final Partition partition;
  final Map<TunnelOption, String> options;

  Transfer(String path, String table, Partition partition, Map<TunnelOption, String> options) {
    this.path = path;
    this.table = table;
    this.partition = partition;
    this.options = options;
  }
}
