package io.github.odpshadoop.hadoop.engine;

import io.github.odpshadoop.hadoop.exchange.Bundle;
import io.github.odpshadoop.hadoop.exchange.Placement;
import io.github.odpshadoop.plan.JobPlan;
import io.github.odpshadoop.plan.Planner;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.jspecify.annotations.Nullable;

/** A cluster on which nothing of ours is installed. */
public final class YarnEngine implements Engine {
  /** Small inputs share a container until starting it is a small part of its work. */
  private static final long BUNDLE_BYTES = 128 << 20;

  private static final int LOWEST_PRIORITY = 9;

  private final org.apache.hadoop.fs.Path staging;
  private final Shipment shipment;

  public YarnEngine(Configuration conf, org.apache.hadoop.fs.Path staging) throws IOException {
    this.staging = staging;
    shipment = new Shipment(conf, staging);
  }

  @Override
  public String name() {
    return "YARN";
  }

  @Override
  public @Nullable File localDirectory() {
    return null;
  }

  @Override
  public List<Bundle> bundles(Planner planner) {
    // A job with no input, or with small splits, asks for tasks that run side by side.
    return Bundle.pack(
        planner.mapTasks(1),
        planner.jobPlan().inputs.isEmpty() ? 0 : Math.min(BUNDLE_BYTES, planner.splitBytes()));
  }

  @Override
  public int reduceTasks(int reducers) {
    return reducers;
  }

  @Override
  public Placement place(List<Path> classPath, List<Path> resources) throws IOException {
    return shipment.ship(classPath, resources);
  }

  @Override
  public void configure(Job job, JobPlan plan, int stage) throws IOException {
    Configuration conf = job.getConfiguration();
    shipment.attachTo(job);
    TokenCache.obtainTokensForNamenodes(
        job.getCredentials(), new org.apache.hadoop.fs.Path[] {staging}, conf);
    TaskJvms.configure(conf, plan, stage);
    if (plan.priority != LOWEST_PRIORITY) {
      // To YARN a higher number is more urgent.
      conf.setInt(MRJobConfig.PRIORITY, LOWEST_PRIORITY - plan.priority);
    }
    conf.setIfUnset("mapreduce.task.progress-report.interval", "1000");
  }

  @Override
  public StageWatch submit(Job job) throws IOException, InterruptedException {
    try {
      job.submit();
    } catch (ClassNotFoundException e) {
      throw new IOException("Hadoop cannot load " + e.getMessage(), e);
    }
    return new YarnWatch(job);
  }
}
