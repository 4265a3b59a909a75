package io.github.odpshadoop.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.ReducerBase;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.utils.InputUtils;
import com.aliyun.odps.mapred.utils.OutputUtils;
import com.aliyun.odps.mapred.utils.SchemaUtils;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Date;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Cuts one day of each customer's page views into visits, which end after a pause. */
public final class Visits {
  private static final String PAUSE_MINUTES = "visits.pause.minutes";

  private Visits() {}

  /** Keys each view by its customer and time, and drops those of the shop's own staff. */
  public static class ViewMapper extends MapperBase {
    private Set<Long> staff;
    private String site;
    private Record key;
    private Record value;

    @Override
    public void setup(TaskContext context) throws IOException {
      try (BufferedReader lines =
          new BufferedReader(
              new InputStreamReader(context.readResourceFileAsStream("staff.txt"), UTF_8))) {
        staff = lines.lines().map(Long::valueOf).collect(Collectors.toSet());
      }
      site = String.valueOf(context.getInputTableInfo().getPartSpec().get("site"));
      key = context.createMapOutputKeyRecord();
      value = context.createMapOutputValueRecord();
    }

    @Override
    public void map(long recordNumber, Record view, TaskContext context) throws IOException {
      if (!staff.contains(view.getBigint("user_id"))) {
        key.set(new Object[] {view.get("user_id"), view.get("viewed")});
        value.set(new Object[] {view.get("viewed"), site, view.get("page"), view.get("spent")});
        context.write(key, value);
      }
    }
  }

  /** Gets a customer's views in order of time. */
  public static class VisitReducer extends ReducerBase {
    private long pauseMillis;
    private Record visit;

    @Override
    public void setup(TaskContext context) throws IOException {
      pauseMillis = TimeUnit.MINUTES.toMillis(context.getJobConf().getInt(PAUSE_MINUTES, 30));
      visit = context.createOutputRecord();
    }

    @Override
    public void reduce(Record key, Iterator<Record> views, TaskContext context) throws IOException {
      Date previous = null;
      while (views.hasNext()) {
        Record view = views.next();
        Date viewed = view.getDatetime("viewed");
        if (previous == null || viewed.getTime() - previous.getTime() > pauseMillis) {
          if (previous != null) {
            context.write(visit);
          }
          visit.set(
              new Object[] {
                key.get("user_id"), viewed, view.get("site"), view.get("page"), 0L, 0.0
              });
        }
        visit.setBigint("views", visit.getBigint("views") + 1);
        if (view.get("spent") != null) {
          visit.setDouble("spent", visit.getDouble("spent") + view.getDouble("spent"));
        }
        previous = viewed;
      }
      context.write(visit);
    }
  }

  public static void main(String[] args) throws OdpsException {
    Drivers.checkUsage(args.length == 1, "Visits <yyyymmdd>");
    JobConf job = new JobConf();
    job.setMapperClass(ViewMapper.class);
    job.setReducerClass(VisitReducer.class);
    job.setMapOutputKeySchema(SchemaUtils.fromString("user_id:bigint,viewed:datetime"));
    job.setMapOutputValueSchema(
        SchemaUtils.fromString("viewed:datetime,site:string,page:string,spent:double"));
    job.setPartitionColumns(new String[] {"user_id"});
    job.setOutputGroupingColumns(new String[] {"user_id"});
    job.setOutputKeySortColumns(new String[] {"user_id", "viewed"});
    String day = "ds=" + args[0];
    InputUtils.addTable(TableInfo.builder().tableName("page_views").partSpec(day).build(), job);
    OutputUtils.addTable(TableInfo.builder().tableName("visits").partSpec(day).build(), job);
    JobClient.runJob(job);
  }
}
