package io.github.odpshadoop.it.behaviour.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.TableInfo;
import com.aliyun.odps.mapred.TaskContext;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** What the lambdas of many tasks do. */
public final class Tasks {
  private Tasks() {}

  public static void write(TaskContext context, Object... values) throws IOException {
    writeTo(context, TableInfo.DEFAULT_LABEL, values);
  }

  public static void writeTo(TaskContext context, String label, Object... values)
      throws IOException {
    Record row = context.createOutputRecord(label);
    row.set(values);
    context.write(row, label);
  }

  /** Writes a pair, whose key takes as many of the values as it has columns. */
  public static void emit(TaskContext context, Object... values) throws IOException {
    boolean inner = !context.getTaskID().isMap();
    Record key = inner ? context.createOutputKeyRecord() : context.createMapOutputKeyRecord();
    Record value = inner ? context.createOutputValueRecord() : context.createMapOutputValueRecord();
    key.set(Arrays.copyOf(values, key.getColumnCount()));
    value.set(Arrays.copyOfRange(values, key.getColumnCount(), values.length));
    context.write(key, value);
  }

  /** Turns a row into a pair. */
  public static void forward(Record row, TaskContext context) throws IOException {
    emit(context, row.toArray());
  }

  /** Turns each pair into a row. */
  public static void copy(Record key, Iterator<Record> values, TaskContext context)
      throws IOException {
    while (values.hasNext()) {
      write(context, concat(key, values.next()));
    }
  }

  public static Object[] concat(Record key, Record value) {
    return Stream.concat(Arrays.stream(key.toArray()), Arrays.stream(value.toArray())).toArray();
  }

  /** The first column of the remaining records. */
  public static List<Object> drain(Iterator<Record> records) {
    List<Object> values = new ArrayList<>();
    records.forEachRemaining(record -> values.add(record.get(0)));
    return values;
  }

  public static long sum(Iterator<Record> records) {
    return drain(records).stream().mapToLong(Long.class::cast).sum();
  }

  public static long instance(TaskContext context) {
    return context.getTaskID().getInstId();
  }

  public static String text(InputStream in) throws IOException {
    return new String(in.readAllBytes(), UTF_8);
  }

  /**
   * What a call returns, or the simple name of what it throws and any error code in its message.
   */
  public static String outcome(Callable<?> call) {
    try {
      return String.valueOf(call.call());
    } catch (Exception e) {
      String code = String.valueOf(e.getMessage()).replaceFirst("(?s).*(ODPS-\\d{7}).*|.*", " $1");
      return (e.getClass().getSimpleName() + code).trim();
    }
  }

  /** Like {@link #outcome}, with "done" for a call that returns. */
  public static String attempt(Action action) {
    return outcome(
        () -> {
          action.run();
          return "done";
        });
  }

  public static void sleep(long millis) throws InterruptedIOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new InterruptedIOException(e.getMessage());
    }
  }

  /** Waits, with signs of life, until another task or the test creates a file. */
  public static void await(TaskContext context, String file) throws InterruptedIOException {
    while (!new File(file).exists()) {
      context.progress();
      sleep(10);
    }
  }

  /** A call that returns nothing. */
  public interface Action {
    void run() throws IOException;
  }
}
