package io.github.odpshadoop.hadoop.exchange;

import java.io.IOException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Tells other processes that a stage of a job has been submitted, and how to find it. */
public final class JobTicket {
  public final JobAddress address;
  public final int stage;
  public final int stages;
  public final String user;

  /** The statement that has started the driver, or else the job's mapper. */
  public final String command;

  /** When the first stage was submitted. */
  public final long startMillis;

  /** YARN's id of the stage, or null on the local engine. */
  public final @Nullable String application;

  public JobTicket(
      JobAddress address,
      int stage,
      int stages,
      String command,
      long startMillis,
      @Nullable String application)
      throws IOException {
    this.address = address;
    this.stage = stage;
    this.stages = stages;
    user = currentUser();
    this.command = command;
    this.startMillis = startMillis;
    this.application = application;
  }

  /** Whether the job is the current user's. */
  public boolean isOwn() throws IOException {
    return user.equals(currentUser());
  }

  private static String currentUser() throws IOException {
    return UserGroupInformation.getCurrentUser().getShortUserName();
  }
}
