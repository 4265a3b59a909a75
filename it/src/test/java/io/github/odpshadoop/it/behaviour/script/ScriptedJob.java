package io.github.odpshadoop.it.behaviour.script;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.JobStatus;
import com.aliyun.odps.mapred.Mapper;
import com.aliyun.odps.mapred.Reducer;
import com.aliyun.odps.mapred.RunningJob;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.utils.InputUtils;
import com.aliyun.odps.mapred.utils.OutputUtils;
import com.aliyun.odps.mapred.utils.SchemaUtils;
import com.aliyun.odps.pipeline.Pipeline;
import io.github.odpshadoop.it.behaviour.script.Scripts.MapStep;
import io.github.odpshadoop.it.behaviour.script.Scripts.ReduceStep;
import io.github.odpshadoop.it.behaviour.script.Scripts.Step;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Builds a job through the SDK's own calls. It is map-only until it gets a shuffle. */
public final class ScriptedJob {
  private final JobConf conf = new JobConf();

  private ScriptedJob() {
    conf.setMapperClass(Scripts.ScriptedMapper.class);
  }

  public static ScriptedJob job() {
    return new ScriptedJob();
  }

  /** Parses {@code [project.]table[/key=value...]}. */
  public static TableInfo.TableInfoBuilder table(String reference) {
    String[] parts = reference.split("/", 2);
    TableInfo.TableInfoBuilder table = TableInfo.builder().tableName(parts[0]);
    return parts.length == 1 ? table : table.partSpec(parts[1]);
  }

  public ScriptedJob with(Consumer<JobConf> change) {
    change.accept(conf);
    return this;
  }

  public ScriptedJob set(String name, Object value) {
    return with(job -> job.set(name, value.toString()));
  }

  public ScriptedJob from(String... tables) {
    Stream.of(tables).forEach(table -> from(table(table)));
    return this;
  }

  public ScriptedJob from(TableInfo.TableInfoBuilder table) {
    return with(job -> InputUtils.addTable(table.build(), job));
  }

  public ScriptedJob to(String table) {
    return to(table, TableInfo.DEFAULT_LABEL);
  }

  public ScriptedJob to(String table, String label) {
    return with(job -> OutputUtils.addTable(table(table).label(label).build(), job));
  }

  public ScriptedJob mapSetup(Step<Mapper.TaskContext> step) {
    return script(Scripts.ScriptedMapper.class, "setup", step);
  }

  public ScriptedJob map(MapStep step) {
    return script(Scripts.ScriptedMapper.class, "each", step);
  }

  public ScriptedJob mapCleanup(Step<Mapper.TaskContext> step) {
    return script(Scripts.ScriptedMapper.class, "cleanup", step);
  }

  /** Adds reducers. Unless later calls say otherwise, rows become pairs and then rows again. */
  public ScriptedJob shuffle(String keySchema, String valueSchema) {
    conf.setMapOutputKeySchema(SchemaUtils.fromString(keySchema));
    conf.setMapOutputValueSchema(SchemaUtils.fromString(valueSchema));
    conf.setReducerClass(Scripts.FirstReducer.class);
    return map(Tasks::forward);
  }

  public ScriptedJob reducers(int count) {
    return with(job -> job.setNumReduceTasks(count));
  }

  public ScriptedJob groupBy(String... columns) {
    conf.setOutputGroupingColumns(columns);
    return with(job -> job.setPartitionColumns(columns));
  }

  public ScriptedJob combine(ReduceStep step) {
    conf.setCombinerClass(Scripts.Combiner.class);
    return reduce(Scripts.Combiner.class, step);
  }

  public ScriptedJob reduce(ReduceStep step) {
    return reduce(Scripts.FirstReducer.class, step);
  }

  public ScriptedJob reduce(Class<? extends Reducer> reducer, ReduceStep step) {
    return script(reducer, "each", step);
  }

  public ScriptedJob setup(Class<? extends Reducer> reducer, Step<Reducer.TaskContext> step) {
    return script(reducer, "setup", step);
  }

  public ScriptedJob cleanup(Class<? extends Reducer> reducer, Step<Reducer.TaskContext> step) {
    return script(reducer, "cleanup", step);
  }

  public ScriptedJob pipeline(Pipeline.Builder pipeline) {
    return with(job -> Pipeline.toJobConf(job, pipeline.createPipeline()));
  }

  private ScriptedJob script(Class<?> task, String method, Serializable lambda) {
    return with(job -> Scripts.store(job, task, method, lambda));
  }

  public JobConf conf() {
    if (Stream.of("odps.mapred.reduce.class", "odps.stage.reducer.num", "odps.pipeline.list")
        .allMatch(name -> conf.get(name) == null)) {
      conf.setNumReduceTasks(0);
    }
    return conf;
  }

  public RunningJob run() throws OdpsException {
    return JobClient.runJob(conf());
  }

  public RunningJob submit() throws OdpsException {
    return JobClient.submitJob(conf());
  }

  /** Runs a job that must be accepted and then fail, and returns its diagnostics. */
  public String failure() throws OdpsException {
    RunningJob running = submit();
    running.waitForCompletion();
    if (running.getJobStatus() != JobStatus.FAILED) {
      throw new AssertionError("The job should have failed, but is " + running.getJobStatus());
    }
    return running.getDiagnostics();
  }
}
