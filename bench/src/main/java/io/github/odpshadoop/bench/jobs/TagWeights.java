package io.github.odpshadoop.bench.jobs;

import static java.util.Objects.requireNonNull;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.io.ArrayWritable;
import com.aliyun.odps.io.LongWritable;
import com.aliyun.odps.io.MapWritable;
import com.aliyun.odps.io.StructWritable;
import com.aliyun.odps.io.Text;
import com.aliyun.odps.io.Writable;
import java.io.IOException;

/** Sums the shipped weight for each tag, out of an ARRAY, a MAP and a STRUCT. */
public final class TagWeights {
  private TagWeights() {}

  public static final class Tags extends PairMapper {
    private final Text quantity = new Text("quantity");

    @Override
    public void map(long number, Record order, TaskContext context) throws IOException {
      Writable count = ((MapWritable) order.get("attributes")).get(quantity);
      Writable grams = ((StructWritable) order.get("parcel")).get().get(1);
      value.setBigint(
          0, ((LongWritable) requireNonNull(count)).get() * ((LongWritable) grams).get());
      for (Writable tag : ((ArrayWritable) order.get("tags")).get()) {
        key.setString(0, tag.toString());
        context.write(key, value);
      }
    }
  }

  public static void main(String[] args) throws OdpsException {
    WordCount.sumByText(Jobs.of(args, Tags.class));
  }
}
