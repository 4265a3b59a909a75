package io.github.odpshadoop.testkit;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A queue of the FairScheduler, for {@link OdpsTest#queues}. */
@Retention(RetentionPolicy.RUNTIME)
@Target({})
public @interface Queue {
  /** A name such as {@code etl}, or {@code team.etl} for a nested queue. */
  String name();

  double weight() default 1;

  int maxRunningApps() default Integer.MAX_VALUE;

  /** The part of the queue that ApplicationMasters may take, or -1 for no limit. */
  double maxAMShare() default 0.5;
}
