package io.github.odpshadoop.bench.hand;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.Text;

/** What one user did with one item. Fixed-width numbers are the quickest for Hadoop's streams. */
public final class Event implements InputRow, OutputRow {
  long user;
  long item;
  long time;
  double amount;
  final Text city = new Text();
  final Text query = new Text();

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeLong(user);
    out.writeLong(item);
    out.writeLong(time);
    out.writeDouble(amount);
    city.write(out);
    query.write(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    user = in.readLong();
    item = in.readLong();
    time = in.readLong();
    amount = in.readDouble();
    city.readFields(in);
    query.readFields(in);
  }

  @Override
  public void fill(Object[] values) {
    user = (Long) values[0];
    item = (Long) values[1];
    time = (Long) values[2];
    amount = (Double) values[3];
    city.set((String) values[4]);
    query.set((String) values[5]);
  }

  @Override
  public List<Object> values() {
    return List.of(user, item, time, amount, city.toString(), query.toString());
  }
}
