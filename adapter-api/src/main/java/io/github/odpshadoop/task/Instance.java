package io.github.odpshadoop.task;

import com.aliyun.odps.mapred.TaskId;
import com.aliyun.odps.mapred.conf.JobConf;
import io.github.odpshadoop.bytes.DamageWatch;
import io.github.odpshadoop.plan.JobPlan;
import io.github.odpshadoop.plan.ShufflePlan;
import io.github.odpshadoop.shuffle.ShuffleSetup;
import io.github.odpshadoop.usercode.UserClassLoader;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The state of one mapper or reducer instance, which a mapper shares with its combiners. */
final class Instance {
  final TaskHost host;
  final JobPlan plan;
  final int node;
  final TaskId id;
  final UserClassLoader loader;
  final JobConf conf;
  final Pulse pulse;
  final TaskResources resources;
  final TaskOutputs outputs;
  final DamageWatch damage;
  final TaskCounters counters = new TaskCounters();

  Instance(
      TaskHost host,
      int node,
      int number,
      UserClassLoader loader,
      Pulse pulse,
      TaskResources resources,
      DamageWatch damage) {
    this.damage = damage;
    this.host = host;
    this.plan = host.plan();
    this.node = node;
    this.loader = loader;
    this.pulse = pulse;
    this.resources = resources;
    id = new Id(JobPlan.nodeName(node), number);
    conf = new TaskJobConf(plan, host.environment(number), loader);
    outputs = new TaskOutputs(host);
  }

  /** The shuffle that this instance feeds, if any. */
  @Nullable ShufflePlan shuffle() {
    return plan.nodes.get(node).shuffle;
  }

  ShuffleSetup setUp(ShufflePlan shuffle) {
    return new ShuffleSetup(shuffle, conf, loader, host.heapBytes());
  }

  private static final class Id extends TaskId {
    Id(String node, int number) {
      super(node, number);
    }

    /** The SDK's version shares one NumberFormat between all threads. */
    @Override
    public String toString() {
      return String.format(Locale.ROOT, "%s_%06d", getTaskId(), getInstId());
    }
  }
}
