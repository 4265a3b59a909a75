package io.github.odpshadoop.bench.jobs;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.conf.JobConf;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;

/** Gives each event its user's name out of a table resource, which is the second input. */
public final class MapJoin {
  private static final String USERS = "bench.users";

  private MapJoin() {}

  public static final class Lookup extends MapperBase {
    private final Map<Long, String> names = new HashMap<>();
    private Record result;

    @Override
    public void setup(TaskContext context) throws IOException {
      result = context.createOutputRecord();
      Iterator<Record> users = context.readResourceTable(context.getJobConf().get(USERS));
      while (users.hasNext()) {
        Record user = users.next();
        names.put(user.getBigint("user_id"), user.getString("name"));
      }
    }

    @Override
    public void map(long number, Record event, TaskContext context) throws IOException {
      Long user = event.getBigint("user_id");
      String name = names.get(user);
      if (name != null) {
        result.setBigint(0, user);
        result.setString(1, name);
        result.setBigint(2, event.getBigint("item_id"));
        result.setDouble(3, event.getDouble("amount"));
        context.write(result);
      }
    }
  }

  public static void main(String[] args) throws OdpsException {
    JobConf job = Jobs.of(Arrays.copyOf(args, 3), Lookup.class);
    job.set(USERS, args[3]);
    job.setResources(args[3]);
    JobClient.runJob(job);
  }
}
