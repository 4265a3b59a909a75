package io.github.odpshadoop.hadoop.exchange;

import io.github.odpshadoop.hadoop.warehouse.Staging;
import io.github.odpshadoop.plan.PlanJson;
import java.io.File;
import java.util.Base64;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Leads from a Hadoop job's configuration to everything else about the job. */
public final class JobAddress {
  private static final String KEY = "odps.hadoop.job.address";

  /** The id that the driver sees. */
  public final String id;

  public final int stage;
  final String warehouse;
  final String stagingId;
  final String folder;
  private final @Nullable String localDirectory;

  /** Addresses a job's first stage. */
  public JobAddress(String id, Path warehouse, Staging staging, @Nullable File localDirectory) {
    this.id = id;
    stage = 0;
    this.warehouse = warehouse.toString();
    stagingId = staging.id();
    folder = staging.directory().toString();
    this.localDirectory = localDirectory == null ? null : localDirectory.getPath();
  }

  private JobAddress(JobAddress job, int stage) {
    id = job.id;
    this.stage = stage;
    warehouse = job.warehouse;
    stagingId = job.stagingId;
    folder = job.folder;
    localDirectory = job.localDirectory;
  }

  public static JobAddress of(Configuration conf) {
    return PlanJson.decode(Base64.getDecoder().decode(conf.getRaw(KEY)), JobAddress.class);
  }

  /** Stores the address in a form that Hadoop neither expands nor escapes. */
  public void store(int newStage, Configuration conf) {
    conf.set(
        KEY, Base64.getEncoder().encodeToString(PlanJson.encode(new JobAddress(this, newStage))));
  }

  /** On the local engine, a directory that all tasks share; on a cluster, null. */
  public @Nullable File localDirectory() {
    return localDirectory == null ? null : new File(localDirectory);
  }
}
