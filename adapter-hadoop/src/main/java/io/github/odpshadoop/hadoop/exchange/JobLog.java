package io.github.odpshadoop.hadoop.exchange;

import io.github.odpshadoop.hadoop.fs.Volume;
import io.github.odpshadoop.hadoop.warehouse.FileSystemWarehouse;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The tickets and records of a warehouse's jobs: {@code <id>.<stage>} and {@code <id>}. */
public final class JobLog {
  private static final String ID = "[0-9a-z]+";

  private final Path directory;
  private final Volume volume;

  public JobLog(FileSystemWarehouse warehouse, Configuration conf) throws IOException {
    directory = warehouse.jobRecords();
    volume = Volume.of(directory, conf);
  }

  /** The jobs that have a ticket, the newest first. */
  public List<String> ids() throws IOException {
    return volume.list(directory).stream()
        .map(file -> file.getPath().getName())
        .filter(name -> name.matches(ID + "\\.0"))
        .map(name -> name.substring(0, name.indexOf('.')))
        .sorted(Comparator.reverseOrder())
        .collect(Collectors.toList());
  }

  public void add(JobTicket ticket) throws IOException {
    JsonFiles.write(volume, ticketPath(ticket.address.id, ticket.stage), ticket);
  }

  /** The ticket of the last stage that has been submitted. */
  public Optional<JobTicket> ticket(String id) throws IOException {
    int stages = 0;
    while (id.matches(ID) && volume.exists(ticketPath(id, stages))) {
      stages++;
    }
    return stages == 0
        ? Optional.empty()
        : Optional.of(JsonFiles.read(volume, ticketPath(id, stages - 1), JobTicket.class));
  }

  private Path ticketPath(String id, int stage) {
    return new Path(directory, id + "." + stage);
  }

  /** Keeps the first record of a job. */
  void add(JobRecord record) throws IOException {
    JsonFiles.write(volume, new Path(directory, record.id), record);
  }

  /**
   * Adds a record that beats the first, since the client knows the engine's reason for a failure.
   */
  public void amend(JobRecord record) throws IOException {
    JsonFiles.write(volume, new Path(directory, record.id + ".amended"), record);
  }

  /** The record, once the job has ended. */
  public Optional<JobRecord> record(String id) throws IOException {
    Path first = new Path(directory, id);
    if (!volume.exists(first)) {
      return Optional.empty();
    }
    Path amended = first.suffix(".amended");
    return Optional.of(
        JsonFiles.read(volume, volume.exists(amended) ? amended : first, JobRecord.class));
  }
}
