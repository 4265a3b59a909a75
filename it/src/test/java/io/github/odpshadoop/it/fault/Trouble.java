package io.github.odpshadoop.it.fault;

import com.aliyun.odps.mapred.TaskContext;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Semaphore;
import java.util.function.IntConsumer;

/** What can go wrong in a task. */
enum Trouble {
  THROW,
  HANG,
  EXHAUST_HEAP,
  OVERFLOW_STACK,
  EXIT_0,
  EXIT_3,
  HALT,
  SWALLOWED_EXIT,
  /** Waits, alive, until the test opens the gate or kills it. */
  WAIT;

  void strike(Gate gate, TaskContext context) throws IOException {
    switch (this) {
      case THROW -> throw new IllegalStateException("the user's own message");
      case HANG -> new Semaphore(0).acquireUninterruptibly();
      case EXHAUST_HEAP -> {
        Deque<long[]> hoard = new ArrayDeque<>();
        while (hoard.size() < Integer.MAX_VALUE) {
          hoard.add(new long[1 << 17]);
        }
      }
      case OVERFLOW_STACK -> strike(gate, context);
      case EXIT_0 -> System.exit(0);
      case EXIT_3 -> ((IntConsumer) System::exit).accept(3);
      case HALT -> Runtime.getRuntime().halt(0);
      case SWALLOWED_EXIT -> {
        try {
          System.exit(0);
        } catch (Throwable e) {
          System.err.println("Carrying on after " + e);
        }
      }
      case WAIT -> gate.pass(context::progress);
    }
  }
}
