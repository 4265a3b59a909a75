package io.github.odpshadoop.it.behaviour.script;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.Mapper;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.Reducer;
import com.aliyun.odps.mapred.ReducerBase;
import com.aliyun.odps.mapred.TaskContext;
import com.aliyun.odps.mapred.conf.JobConf;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Iterator;

/** Carries lambdas to tasks, in job properties, and calls them there. */
public final class Scripts {
  private Scripts() {}

  /** A {@code setup} or a {@code cleanup}. */
  public interface Step<C extends TaskContext> extends Serializable {
    void run(C context) throws IOException, ClassNotFoundException;
  }

  /** A {@code map}. */
  public interface MapStep extends Serializable {
    void run(Record row, Mapper.TaskContext context) throws IOException;
  }

  /** A {@code reduce}. */
  public interface ReduceStep extends Serializable {
    void run(Record key, Iterator<Record> values, Reducer.TaskContext context) throws IOException;
  }

  static void store(JobConf conf, Class<?> task, String method, Serializable lambda) {
    conf.set(property(task, method), Base64.getEncoder().encodeToString(serialize(lambda)));
  }

  private static byte[] serialize(Serializable lambda) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(lambda);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static String property(Class<?> task, String method) {
    return "script." + task.getSimpleName() + "." + method;
  }

  @SuppressWarnings({"unchecked", "BanSerializableRead"})
  private static <T> T load(TaskContext context, Object task, String method, T unset)
      throws IOException {
    String text = context.getJobConf().get(property(task.getClass(), method));
    if (text == null) {
      return unset;
    }
    try (var in =
        new ObjectInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(text)))) {
      return (T) in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }

  private static <C extends TaskContext> void call(C context, Object task, String method)
      throws IOException {
    try {
      Scripts.<Step<C>>load(context, task, method, unused -> {}).run(context);
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }

  /** Runs the mapper's lambdas. */
  public static class ScriptedMapper extends MapperBase {
    private MapStep map;

    @Override
    public void setup(TaskContext context) throws IOException {
      map = Scripts.<MapStep>load(context, this, "each", (row, unused) -> {});
      call(context, this, "setup");
    }

    @Override
    public void map(long number, Record row, TaskContext context) throws IOException {
      map.run(row, context);
    }

    @Override
    public void cleanup(TaskContext context) throws IOException {
      call(context, this, "cleanup");
    }
  }

  /** Runs a reducer's lambdas. Each subclass has its own. */
  public static class FirstReducer extends ReducerBase {
    private ReduceStep reduce;

    @Override
    public void setup(TaskContext context) throws IOException {
      reduce = Scripts.<ReduceStep>load(context, this, "each", Tasks::copy);
      call(context, this, "setup");
    }

    @Override
    public void reduce(Record key, Iterator<Record> values, TaskContext context)
        throws IOException {
      reduce.run(key, values, context);
    }

    @Override
    public void cleanup(TaskContext context) throws IOException {
      call(context, this, "cleanup");
    }
  }

  /** The second reducer of a pipeline. */
  public static class SecondReducer extends FirstReducer {}

  /** The third reducer of a pipeline. */
  public static class ThirdReducer extends FirstReducer {}

  /** The combiner. */
  public static class Combiner extends FirstReducer {}
}
