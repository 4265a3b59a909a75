package io.github.odpshadoop.task;

import com.aliyun.odps.mapred.Mapper;
import com.aliyun.odps.mapred.Partitioner;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.conf.SessionState;
import io.github.odpshadoop.bytes.DamageWatch;
import io.github.odpshadoop.bytes.MalformedDataException;
import io.github.odpshadoop.plan.MapTask;
import io.github.odpshadoop.plan.ShufflePlan;
import io.github.odpshadoop.shuffle.BlockMerger;
import io.github.odpshadoop.shuffle.BlockSource;
import io.github.odpshadoop.shuffle.CombiningWriter;
import io.github.odpshadoop.shuffle.PairWriter;
import io.github.odpshadoop.shuffle.ShuffleSetup;
import io.github.odpshadoop.shuffle.SortingWriter;
import io.github.odpshadoop.usercode.ExitError;
import io.github.odpshadoop.usercode.UserClassLoader;
import io.github.odpshadoop.usercode.UserMethods;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Runs instances one after another on the calling thread, each in a class loader of its own. */
public final class TaskRunner {
  private final TaskHost host;
  private final Pulse pulse;
  private final TaskResources resources;
  private final Tally tally = new Tally();
  private final AtomicLong finishedBytes = new AtomicLong();
  private volatile @Nullable MapContext reading;
  private volatile String instanceName = "";

  public TaskRunner(TaskHost host, Pulse pulse) {
    this.host = host;
    this.pulse = pulse;
    resources = new TaskResources(host);
  }

  /** What the finished instances have counted. */
  public Tally tally() {
    return tally;
  }

  /** The id of the latest instance, or nothing before the first. Any thread may ask. */
  public String instanceName() {
    return instanceName;
  }

  /** Roughly the input that mappers have read. Any thread may ask. */
  public long bytesRead() {
    MapContext context = reading;
    return finishedBytes.get() + (context == null ? 0 : context.bytesRead());
  }

  public void runMapper(int number, MapTask task) throws IOException {
    run(0, number, (instance, pairs) -> map(instance, task, pairs));
    reading = null;
    finishedBytes.addAndGet(task.bytes());
  }

  public void runReducer(int node, int number, BlockSource blocks) throws IOException {
    run(
        node,
        number,
        (instance, pairs) -> {
          ShuffleSetup setup = instance.setUp(instance.plan.shuffleAfter(node - 1));
          try (BlockMerger merger = new BlockMerger(setup, blocks, host.scratch(), pulse)) {
            ReduceContext.runner(instance, instance.plan.nodes.get(node).className, pairs)
                .combine(merger.groups());
          }
        });
  }

  private void map(Instance instance, MapTask task, @Nullable PairWriter sorter)
      throws IOException {
    ShufflePlan shuffle = instance.shuffle();
    PairWriter combiner =
        shuffle == null || shuffle.combinerClass == null
            ? null
            : new CombiningWriter(
                instance.setUp(shuffle),
                ReduceContext.runner(instance, shuffle.combinerClass, sorter));
    try (MapContext context =
        new MapContext(instance, task, combiner != null ? combiner : sorter)) {
      reading = context;
      Mapper mapper =
          instance.loader.instantiate(context.mapperClass(), Mapper.class, instance.conf);
      try {
        UserMethods.ofMapper(mapper.getClass(), instance.conf).runMapper(mapper, context);
        instance.damage.check();
      } catch (MalformedDataException e) {
        throw context.blame(e);
      }
      context.finish(tally);
    }
    if (combiner != null) {
      combiner.finish();
    }
  }

  private void run(int node, int number, Body body) throws IOException {
    pulse.run();
    ClassLoader previous = Thread.currentThread().getContextClassLoader();
    try (UserClassLoader loader = host.userCode().newLoader();
        DamageWatch damage = DamageWatch.start();
        Closeable unused = resources::closeStreams) {
      Thread.currentThread().setContextClassLoader(loader);
      clearSession();
      Instance instance = new Instance(host, node, number, loader, pulse, resources, damage);
      instanceName = instance.id.toString();
      PairWriter sorter = newSorter(instance);
      body.run(instance, sorter);
      if (sorter != null) {
        sorter.finish();
      }
      damage.check();
      ExitError exit = loader.exit();
      if (exit != null) {
        throw exit;
      }
      instance.outputs.finish(tally);
      instance.counters.addTo(tally);
    } finally {
      Thread.currentThread().setContextClassLoader(previous);
    }
  }

  /**
   * The SDK is shared, so its thread-local would show the driver's state or the last instance's.
   */
  private static void clearSession() {
    SessionState session = SessionState.get();
    session.setDefaultJob(new JobConf(false));
    session.setOdps(null);
    session.setLocalRun(false);
    session.setAliases(new HashMap<>());
  }

  private @Nullable PairWriter newSorter(Instance instance) {
    ShufflePlan shuffle = instance.shuffle();
    if (shuffle == null) {
      return null;
    }
    Partitioner partitioner = null;
    if (shuffle.partitionerClass != null) {
      partitioner =
          instance.loader.instantiate(shuffle.partitionerClass, Partitioner.class, instance.conf);
      partitioner.configure(instance.conf);
    }
    return new SortingWriter(
        instance.setUp(shuffle), host.reducersAfter(instance.node), partitioner, host.blocks());
  }

  private interface Body {
    void run(Instance instance, @Nullable PairWriter sorter) throws IOException;
  }
}
