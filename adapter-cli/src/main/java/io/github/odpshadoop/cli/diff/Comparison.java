package io.github.odpshadoop.cli.diff;

import com.aliyun.odps.Column;
import com.aliyun.odps.mapred.conf.JobConf;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.SerializationUtils;

/** All that the tasks need to know. It travels in the job's configuration. */
final class Comparison implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String PROPERTY = "odps.hadoop.diff";

  final List<Side> sides;

  /** In types that hold the values of both sides. */
  final List<Column> columns;

  /** Positions in {@link #columns}; none if whole rows are compared. */
  final List<Integer> key;

  final Tolerance tolerance;

  /** What an exported file cannot tell, and is therefore not compared. */
  final Set<Loss> losses;

  /** How many rows of each kind of difference are shown. */
  final int sample;

  Comparison(
      List<Side> sides,
      List<Column> columns,
      List<Integer> key,
      Tolerance tolerance,
      Set<Loss> losses,
      int sample) {
    this.sides = sides;
    this.columns = columns;
    this.key = key;
    this.tolerance = tolerance;
    this.losses = losses;
    this.sample = sample;
  }

  void store(JobConf job) {
    job.set(PROPERTY, Base64.getEncoder().encodeToString(SerializationUtils.serialize(this)));
  }

  static Comparison load(JobConf job) throws IOException {
    // The stream finds classes through its caller, which must be a class of the task's loader.
    try (ObjectInputStream in =
        new ObjectInputStream(
            new ByteArrayInputStream(Base64.getDecoder().decode(job.get(PROPERTY))))) {
      return (Comparison) in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException("The task lacks a class of the console", e);
    }
  }
}
