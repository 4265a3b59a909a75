package io.github.odpshadoop.bench.hand;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapreduce.Mapper;

/** Gives each event its user's name out of the second input, which every mapper holds in memory. */
public final class MapJoin {
  private static final String USERS = "bench.users";

  private MapJoin() {}

  static final class Lookup extends Mapper<NullWritable, Event, LongWritable, Purchase> {
    private final Map<Long, byte[]> names = new HashMap<>();
    private final LongWritable id = new LongWritable();
    private final Purchase joined = new Purchase();

    @Override
    protected void setup(Context context) throws IOException {
      Configuration conf = context.getConfiguration();
      Path users = new Path(conf.get(USERS));
      User user = new User();
      for (FileStatus file : users.getFileSystem(conf).listStatus(users)) {
        try (var reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(file.getPath()))) {
          while (reader.next(NullWritable.get(), user)) {
            names.put(user.id, user.name.copyBytes());
          }
        }
      }
    }

    @Override
    protected void map(NullWritable none, Event event, Context context)
        throws IOException, InterruptedException {
      byte[] name = names.get(event.user);
      if (name != null) {
        id.set(event.user);
        joined.name.set(name);
        joined.item = event.item;
        joined.amount = event.amount;
        context.write(id, joined);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    HandJob port = new HandJob(args).map(Lookup.class, LongWritable.class, Purchase.class);
    port.job.getConfiguration().set(USERS, port.inputs.remove(1).toString());
    port.run();
  }
}
