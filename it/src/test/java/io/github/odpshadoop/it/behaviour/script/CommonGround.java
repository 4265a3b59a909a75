package io.github.odpshadoop.it.behaviour.script;

import static com.aliyun.odps.mapred.utils.SchemaUtils.fromString;
import static io.github.odpshadoop.it.behaviour.script.ScriptedJob.job;
import static io.github.odpshadoop.it.behaviour.script.ScriptedJob.table;
import static io.github.odpshadoop.it.behaviour.script.Tasks.drain;
import static io.github.odpshadoop.it.behaviour.script.Tasks.emit;
import static io.github.odpshadoop.it.behaviour.script.Tasks.instance;
import static io.github.odpshadoop.it.behaviour.script.Tasks.text;
import static io.github.odpshadoop.it.behaviour.script.Tasks.write;
import static io.github.odpshadoop.it.behaviour.script.Tasks.writeTo;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.aliyun.odps.Column;
import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.aliyun.odps.account.AliyunAccount;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.mapred.Partitioner;
import com.aliyun.odps.mapred.TaskContext;
import com.aliyun.odps.mapred.conf.JobConf.SortOrder;
import com.aliyun.odps.mapred.conf.SessionState;
import com.aliyun.odps.pipeline.Pipeline;
import io.github.odpshadoop.it.behaviour.script.Scripts.FirstReducer;
import io.github.odpshadoop.it.behaviour.script.Scripts.ScriptedMapper;
import io.github.odpshadoop.it.behaviour.script.Scripts.SecondReducer;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/**
 * A driver with jobs on which Alibaba's local runner agrees with MaxCompute. They read the table
 * {@code t}, and each writes lines to its own partition of {@code out}.
 */
public final class CommonGround {
  public static final String COLUMNS = "s:string,d:double,b:boolean,n:bigint,id:bigint";

  private CommonGround() {}

  /** Takes the address that stands in for Alibaba's service. */
  public static void main(String[] args) throws OdpsException {
    Odps odps = new Odps(new AliyunAccount("id", "key"));
    odps.setEndpoint(args[0]);
    odps.setDefaultProject("common");
    SessionState.get().setOdps(odps);
    SessionState.get().setLocalRun(true);
    SessionState.get().getDefaultJob().set("odps.mapred.local.download.mode", "never");
    // Alibaba's runner adds resources to the context loader.
    Thread.currentThread()
        .setContextClassLoader(new URLClassLoader(new URL[0], CommonGround.class.getClassLoader()));

    for (SortOrder first : SortOrder.values()) {
      secondarySort(first).to("out/job=ordered_" + first).run();
    }
    halfReadGroups().to("out/job=ordered_iterator").run();
    partitioned().to("out/job=partitioner").run();
    pipeline().to("out/job=ordered_pipeline").run();
    labelsAndColumns().to("out/job=even").to("out/job=odd", "odd").run();
    recordRules().to("out/job=ordered_records").run();
    long groups =
        combined()
            .to("out/job=combiner")
            .run()
            .getCounters()
            .findCounter("test", "groups")
            .getValue();
    resources().set("groups", groups).to("out/job=resources").run();
  }

  private static ScriptedJob secondarySort(SortOrder first) {
    return job()
        .from("t")
        .shuffle("s:string,d:double,b:boolean,n:bigint", "id:bigint")
        .reducers(1)
        .groupBy("d", "s")
        .with(job -> job.setOutputKeySortColumns(new String[] {"s", "d", "n", "b"}))
        .with(
            job ->
                job.setOutputKeySortOrder(
                    new SortOrder[] {first, SortOrder.DESC, SortOrder.ASC, SortOrder.DESC}))
        .reduce(
            (key, values, context) -> {
              line(context, "group", Arrays.toString(key.toArray()));
              while (values.hasNext()) {
                values.next();
                line(context, key.toArray());
              }
            });
  }

  private static ScriptedJob halfReadGroups() {
    return job()
        .from("t")
        .shuffle("s:string,id:bigint", "copy:bigint")
        .reducers(1)
        .groupBy("s")
        .map((row, context) -> emit(context, row.get("s"), row.get("id"), row.get("id")))
        .reduce(
            (key, values, context) -> {
              Record value = values.next();
              line(context, value.get(0), values.hasNext(), value.get(0), key.get(1));
              values.remove();
              line(context, values.hasNext(), value.get(0), key.get(1));
            });
  }

  private static ScriptedJob partitioned() {
    return job()
        .from("t")
        .shuffle("s:string", "d:double,b:boolean,n:bigint,id:bigint")
        .reducers(4)
        .with(job -> job.setPartitionerClass(ById.class))
        .reduce(
            (key, values, context) ->
                line(context, instance(context), key.get(0), drain(values).size()))
        .cleanup(
            FirstReducer.class,
            context -> line(context, instance(context), context.getNumReduceTasks()));
  }

  /** Leaves the last reducer without rows. */
  public static final class ById extends Partitioner {
    @Override
    public int getPartition(Record key, Record value, int reducers) {
      return (int) (value.getBigint("id") % (reducers - 1));
    }
  }

  private static ScriptedJob combined() {
    return job()
        .from("t")
        .shuffle("s:string", "count:bigint")
        .reducers(3)
        .map((row, context) -> emit(context, row.get("s"), 100))
        .combine((key, values, context) -> emit(context, key.get(0), drain(values).size()))
        .reduce(
            (key, values, context) -> {
              context.getCounter("test", "groups").increment(1);
              line(context, key.get(0), Tasks.sum(values));
            });
  }

  private static ScriptedJob pipeline() {
    return job()
        .from("t")
        .pipeline(
            Pipeline.builder()
                .addMapper(ScriptedMapper.class)
                .setOutputKeySchema(fromString("s:string"))
                .setOutputValueSchema(fromString("id:bigint"))
                .addReducer(FirstReducer.class)
                .setNumTasks(2)
                .setOutputKeySchema(fromString("total:bigint,s:string"))
                .setOutputValueSchema(fromString("unused:bigint"))
                .setOutputKeySortOrder(new SortOrder[] {SortOrder.DESC, SortOrder.ASC})
                .addReducer(SecondReducer.class)
                .setNumTasks(1))
        .map((row, context) -> emit(context, row.get("s"), row.get("id")))
        .reduce((key, values, context) -> emit(context, Tasks.sum(values), key.get(0), null))
        .reduce(SecondReducer.class, (key, values, context) -> line(context, key.toArray()));
  }

  private static ScriptedJob labelsAndColumns() {
    return job()
        .from(table("t/hr=1").cols(new String[] {"id", "s"}).label("some"))
        .map(
            (row, context) -> {
              TableInfo info = context.getInputTableInfo();
              String line =
                  encode(
                      info.getProjectName(),
                      info.getTableName(),
                      info.getLabel(),
                      info.getPartSpec(),
                      Arrays.toString(row.toArray()));
              writeTo(context, row.getBigint(0) % 2 == 0 ? TableInfo.DEFAULT_LABEL : "odd", line);
            });
  }

  /** Sets values of many classes into columns of many types, and reads them in every way. */
  private static ScriptedJob recordRules() {
    return job()
        .shuffle(
            "bigint:bigint,double:double,string:string,boolean:boolean,datetime:datetime",
            "decimal:decimal,int:int,float:float,tinyint:tinyint")
        .reducers(0)
        .mapSetup(
            context -> {
              for (Record record :
                  List.of(
                      context.createMapOutputKeyRecord(), context.createMapOutputValueRecord())) {
                for (Column column : record.getColumns()) {
                  probe(record, column.getName().toUpperCase(Locale.ROOT), context);
                }
              }
            });
  }

  private static void probe(Record record, String column, TaskContext context) throws IOException {
    Object[] samples = {
      null,
      1L,
      Long.MIN_VALUE,
      2,
      (short) 3,
      (byte) 4,
      0.1,
      0.1f,
      "5",
      "5".getBytes(UTF_8),
      true,
      new Date(6),
      new BigDecimal("7.50")
    };
    for (Object sample : samples) {
      List<Callable<Object>> reads =
          List.of(
              () -> record.get(column),
              () -> record.isNull(column),
              () -> record.getBigint(column),
              () -> record.getDouble(column),
              () -> record.getString(column),
              () -> record.getBoolean(column),
              () -> record.getDatetime(column),
              () -> record.getDecimal(column));
      boolean accepted = Tasks.attempt(() -> record.set(column, sample)).equals("done");
      line(
          context,
          column,
          sample == null ? null : sample.getClass().getSimpleName(),
          accepted ? reads.stream().map(Tasks::outcome).toList() : "refused");
    }
  }

  private static ScriptedJob resources() {
    return job()
        .with(job -> job.setResources("notes.txt,lookup"))
        .mapSetup(
            context -> {
              line(
                  context,
                  context.getJobConf().get("groups"),
                  text(context.readResourceFileAsStream("notes.txt")));
              List<Record> kept = new ArrayList<>();
              context.readResourceTable("lookup").forEachRemaining(kept::add);
              for (Record row : kept) {
                line(context, row.toArray());
              }
            });
  }

  private static void line(TaskContext context, Object... values) throws IOException {
    write(context, encode(values));
  }

  /** Leaves nothing that the CSV files of Alibaba's runner would quote or trim. */
  private static String encode(Object... values) {
    return URLEncoder.encode(Arrays.toString(values), UTF_8);
  }
}
