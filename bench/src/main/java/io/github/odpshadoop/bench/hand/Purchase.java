package io.github.odpshadoop.bench.hand;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.Text;

/** A joined row but for its user's id. In the shuffle, an event's has an empty name. */
final class Purchase implements OutputRow {
  final Text name = new Text();
  long item;
  double amount;

  @Override
  public void write(DataOutput out) throws IOException {
    name.write(out);
    out.writeLong(item);
    out.writeDouble(amount);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    name.readFields(in);
    item = in.readLong();
    amount = in.readDouble();
  }

  @Override
  public List<Object> values() {
    return List.of(name.toString(), item, amount);
  }
}
