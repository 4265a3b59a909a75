package io.github.odpshadoop.hadoop.submit;

import com.aliyun.odps.counter.Counter;
import com.aliyun.odps.counter.CounterGroup;
import com.aliyun.odps.counter.Counters;
import com.aliyun.odps.mapred.JobStatus;
import io.github.odpshadoop.hadoop.engine.StageStatus;
import io.github.odpshadoop.hadoop.exchange.JobRecord;
import io.github.odpshadoop.plan.JobPlan;
import io.github.odpshadoop.task.Tally;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;

/** Tells the user where a job runs, how far it is, and what has come of it. */
final class Reporter {
  private static final long BAR_MILLIS = 250;
  private static final long LINE_MILLIS = 5_000;
  private static final long WAITING_MILLIS = 15_000;
  private static final int BAR_CHARS = 30;
  private static final String CLEAR_LINE = "\r\033[K";

  /** The console says so: Java cannot tell whether standard error leads to a terminal. */
  private static final boolean TERMINAL = Boolean.getBoolean("odps.hadoop.terminal");

  private final PrintStream out;
  private final String id;
  private final JobPlan plan;
  private final long startNanos = System.nanoTime();
  private long shownMillis;
  private String shown = "";
  private boolean barOpen;

  Reporter(PrintStream out, String id, JobPlan plan) {
    this.out = out;
    this.id = id;
    this.plan = plan;
  }

  void submitted(int stage, String engine, String description) {
    String part = plan.stages() == 1 ? "" : ", stage " + (stage + 1) + " of " + plan.stages() + ",";
    print("Job " + id + part + " runs on " + engine + " as " + description);
    shownMillis = 0;
  }

  void progress(StageStatus status, float map, float reduce, long elapsedMillis) {
    if (status.state == StageStatus.State.WAITING) {
      if (elapsedMillis >= WAITING_MILLIS) {
        printIfNew(
            "Job "
                + id
                + " is waiting: "
                + StringUtils.defaultIfEmpty(status.reason, "YARN has not started it yet"));
      }
    } else if (elapsedMillis - shownMillis >= BAR_MILLIS && TERMINAL) {
      int filled = Math.round(BAR_CHARS * (plan.nodes.size() == 1 ? map : (map + reduce) / 2));
      out.print(
          CLEAR_LINE
              + "["
              + StringUtils.rightPad(StringUtils.repeat('#', filled), BAR_CHARS)
              + "] "
              + phases(map, reduce));
      out.flush();
      barOpen = true;
      shownMillis = elapsedMillis;
    } else if (elapsedMillis - shownMillis >= LINE_MILLIS) {
      printIfNew("Job " + id + ": " + phases(map, reduce));
      shownMillis = elapsedMillis;
    }
  }

  private String phases(float map, float reduce) {
    return "map "
        + (int) (100 * map)
        + "%"
        + (plan.nodes.size() == 1 ? "" : ", reduce " + (int) (100 * reduce) + "%");
  }

  void ended(JobRecord record) {
    if (record.status != JobStatus.SUCCEEDED) {
      print("FAILED: Job " + id + ": " + record.diagnostics);
      return;
    }
    long tenths = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos) / 100;
    // One write, since jobs that run together end together.
    print(
        "Job "
            + id
            + " succeeded in "
            + tenths / 10
            + "."
            + tenths % 10
            + " s"
            + summary(record.tally));
  }

  private static String summary(Tally tally) {
    StringBuilder text = new StringBuilder();
    appendRows(text, "Inputs", tally.rowsRead());
    appendRows(text, "Outputs", tally.rowsWritten());
    Counters counters = tally.counters();
    if (counters.countCounters() > 0) {
      text.append("\nUser defined counters: ").append(counters.countCounters());
      for (CounterGroup group : counters) {
        text.append("\n\t").append(group.getName());
        for (Counter counter : group) {
          text.append("\n\t\t").append(counter.getName()).append('=').append(counter.getValue());
        }
      }
    }
    return text.toString();
  }

  private static void appendRows(StringBuilder text, String title, Map<String, Long> rows) {
    if (!rows.isEmpty()) {
      text.append('\n').append(title).append(':');
      rows.forEach(
          (table, count) ->
              text.append("\n\t")
                  .append(table)
                  .append(": ")
                  .append(count)
                  .append(count == 1 ? " row" : " rows"));
    }
  }

  private void printIfNew(String line) {
    if (!line.equals(shown)) {
      print(line);
      shown = line;
    }
  }

  private void print(String text) {
    out.println(barOpen ? CLEAR_LINE + text : text);
    barOpen = false;
  }
}
