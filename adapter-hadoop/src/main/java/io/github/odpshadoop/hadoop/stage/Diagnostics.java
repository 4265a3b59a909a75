package io.github.odpshadoop.hadoop.stage;

import io.github.odpshadoop.task.TaskRunner;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Words the failure of a task for the person who wrote the job. */
final class Diagnostics {
  private static final Pattern ADAPTER_CLASS =
      Pattern.compile(
          "io\\.github\\.odpshadoop\\.(bytes|hadoop|plan|record|shuffle|task|type|usercode|warehouse)\\..*");
  private static final Pattern PLATFORM_CLASS =
      Pattern.compile("(java|javax|jdk|sun|org\\.apache\\.hadoop)\\..*");

  private Diagnostics() {}

  static String subject(TaskRunner runner) {
    return runner.instanceName().isEmpty() ? "A task" : "Task " + runner.instanceName();
  }

  /** Our own refusal as one line, and anything else with its stack. */
  static String of(TaskRunner runner, Throwable error) {
    StackTraceElement[] stack = error.getStackTrace();
    String head = subject(runner) + " failed: ";
    if (isRefusal(error)) {
      return head
          + error.getMessage()
          + Arrays.stream(stack)
              .filter(Diagnostics::isUsers)
              .findFirst()
              .map(frame -> ", at " + frame)
              .orElse("");
    }
    for (Throwable link : ExceptionUtils.getThrowableList(error)) {
      link.setStackTrace(downToUserCode(link.getStackTrace()));
    }
    return head + ExceptionUtils.getStackTrace(error).trim();
  }

  static String ofTimeout(TaskRunner runner, Thread worker, int seconds) {
    return subject(runner)
        + " timed out: it has not read, written or called progress() for "
        + seconds
        + " s (odps.function.timeout)"
        + Arrays.stream(downToUserCode(worker.getStackTrace()))
            .map(frame -> "\n\tat " + frame)
            .collect(Collectors.joining());
  }

  private static boolean isRefusal(Throwable error) {
    boolean explains =
        error.getMessage() != null
            && !(error instanceof NullPointerException
                || error instanceof VirtualMachineError
                || error instanceof LinkageError);
    return explains
        && error.getStackTrace().length > 0
        && ADAPTER_CLASS.matcher(error.getStackTrace()[0].getClassName()).matches();
  }

  private static boolean isUsers(StackTraceElement frame) {
    return !ADAPTER_CLASS.matcher(frame.getClassName()).matches()
        && !PLATFORM_CLASS.matcher(frame.getClassName()).matches();
  }

  /** Drops the frames that led to the user's code, if there is any. */
  private static StackTraceElement[] downToUserCode(StackTraceElement[] stack) {
    int end = stack.length;
    while (end > 0 && !isUsers(stack[end - 1])) {
      end--;
    }
    return end == 0 ? stack : Arrays.copyOf(stack, end);
  }
}
