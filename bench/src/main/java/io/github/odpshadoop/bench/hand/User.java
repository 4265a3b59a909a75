package io.github.odpshadoop.bench.hand;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;

/** A row of the users table. */
public final class User implements InputRow {
  long id;
  final Text name = new Text();
  private long age;

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeLong(id);
    name.write(out);
    WritableUtils.writeVLong(out, age);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    id = in.readLong();
    name.readFields(in);
    age = WritableUtils.readVLong(in);
  }

  @Override
  public void fill(Object[] values) {
    id = (Long) values[0];
    name.set((String) values[1]);
    age = (Long) values[2];
  }
}
