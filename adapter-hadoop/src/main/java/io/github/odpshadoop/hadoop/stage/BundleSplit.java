package io.github.odpshadoop.hadoop.stage;

import io.github.odpshadoop.hadoop.exchange.Bundle;
import io.github.odpshadoop.plan.PlanJson;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;

/** A {@link Bundle} as Hadoop hands it to a map task. */
final class BundleSplit extends InputSplit implements Writable {
  private final BytesWritable encoded;
  private final long length;
  private final String[] hosts;

  /** For Hadoop, which then calls {@link #readFields}. */
  BundleSplit() {
    encoded = new BytesWritable();
    length = 0;
    hosts = new String[0];
  }

  BundleSplit(Bundle bundle, String[] hosts) {
    encoded = new BytesWritable(PlanJson.encode(bundle));
    length = bundle.bytes();
    this.hosts = hosts;
  }

  Bundle bundle() {
    return PlanJson.decode(encoded.copyBytes(), Bundle.class);
  }

  @Override
  public long getLength() {
    return length;
  }

  @Override
  public String[] getLocations() {
    return hosts.clone();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    encoded.write(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    encoded.readFields(in);
  }
}
