package io.github.odpshadoop.bench.warm;

import java.lang.reflect.Method;
import java.util.Arrays;

/** Calls a main class again and again, and prints the median time of the later calls. */
public final class Repeat {
  /** Starts the line that holds the result. */
  public static final String LABEL = "Seconds when warm: ";

  private static final int WARM_UPS = 20;
  private static final int TIMED = 11;

  private Repeat() {}

  /** Takes the name of the class, then its arguments. */
  public static void main(String[] args) throws ReflectiveOperationException {
    Method main = Class.forName(args[0]).getMethod("main", String[].class);
    long[] nanos = new long[WARM_UPS + TIMED];
    for (int i = 0; i < nanos.length; i++) {
      long start = System.nanoTime();
      main.invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
      nanos[i] = System.nanoTime() - start;
    }
    Arrays.sort(nanos, WARM_UPS, nanos.length);
    System.out.println(LABEL + nanos[WARM_UPS + TIMED / 2] / 1e9);
  }
}
