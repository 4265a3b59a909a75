package io.github.odpshadoop.bench.data;

import io.github.odpshadoop.hadoop.env.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A local warehouse of MaxCompute Studio, which Alibaba's runner and our {@code import} read. */
public record StudioWarehouse(Path root) {
  /** Removes all tables. */
  public void clear() throws IOException {
    FileUtils.deleteDirectory(root.toFile());
  }

  public Path directory(String table) {
    return root.resolve(Environment.DEFAULT_PROJECT).resolve("__tables__").resolve(table);
  }

  public void addEmpty(String table, String columns) throws IOException {
    Files.writeString(
        Files.createDirectories(directory(table)).resolve("__schema__"),
        "project=%s\ntable=%s\ncolumns=%s\n"
            .formatted(Environment.DEFAULT_PROJECT, table, columns));
  }

  /** Adds a table whose data is a link to a file of {@link TextFiles}. */
  public void add(String table, String columns, Path text) throws IOException {
    addEmpty(table, columns);
    Files.createLink(directory(table).resolve("data"), text);
  }
}
