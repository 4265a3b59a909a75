package io.github.odpshadoop.it.behaviour;

import static io.github.odpshadoop.it.behaviour.script.ScriptedJob.job;
import static io.github.odpshadoop.it.behaviour.script.Tasks.drain;
import static io.github.odpshadoop.it.behaviour.script.Tasks.emit;
import static io.github.odpshadoop.it.behaviour.script.Tasks.instance;
import static io.github.odpshadoop.it.behaviour.script.Tasks.write;
import static io.github.odpshadoop.it.behaviour.script.Tasks.writeTo;
import static io.github.odpshadoop.testkit.TestWarehouse.row;
import static java.util.Comparator.nullsFirst;
import static org.assertj.core.api.Assertions.assertThat;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.RecordComparator;
import com.aliyun.odps.io.LongWritable;
import com.aliyun.odps.mapred.Partitioner;
import com.aliyun.odps.mapred.conf.JobConf.SortOrder;
import io.github.odpshadoop.it.behaviour.script.ScriptedJob;
import io.github.odpshadoop.it.behaviour.script.Tasks;
import io.github.odpshadoop.testkit.OdpsTest;
import io.github.odpshadoop.testkit.TestWarehouse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random shuffles, most with buffers so small that they make many runs, blocks and merges. */
@OdpsTest
class ShufflePropertiesIT {
  private static final int REMAINDERS = 7;

  private final List<ModelType> types = new ArrayList<>();
  private final List<List<Object>> rows = new ArrayList<>();
  private Random random;
  private int keyColumns;
  private int reducers;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 24));
  }

  /** Makes a table whose last column numbers its rows, and a job that shuffles it. */
  private ScriptedJob randomJob(TestWarehouse warehouse, int seed, boolean startsWithBigint) {
    // Neighbouring seeds would begin with nearly the same numbers.
    random = new Random(new java.util.SplittableRandom(seed).nextLong());
    keyColumns = 1 + random.nextInt(4);
    reducers = pick(1, 1, 2, 3, 11);
    random
        .ints(keyColumns + random.nextInt(3), 0, ModelType.ALL.size())
        .forEach(i -> types.add(ModelType.ALL.get(i)));
    if (startsWithBigint) {
      types.set(0, ModelType.BIGINT);
    }
    List<Supplier<Object>> sources =
        types.stream().map(type -> type.source(random, pick(1, 4, 30, 2000))).toList();
    types.add(ModelType.BIGINT);
    for (long id = 0, count = pick(1, 40, 1500, 4000); id < count; id++) {
      rows.add(Stream.concat(sources.stream().map(Supplier::get), Stream.of(id)).toList());
    }
    warehouse.createTable("t", columns(0, types.size()), "p:string");
    int mappers = pick(1, 2, 5);
    for (int i = 0; i < mappers; i++) {
      warehouse.insertAll(
          "t/p=" + i, rows.subList(rows.size() * i / mappers, rows.size() * (i + 1) / mappers));
    }
    return job()
        .from("t")
        .shuffle(columns(0, keyColumns), columns(keyColumns, types.size()))
        .reducers(reducers)
        .set("odps.hadoop.sort.buffer.bytes", pick(2000, 20_000, 1 << 20))
        .set("odps.hadoop.block.bytes", pick(1, 300, 4000, 1 << 16))
        .set("odps.hadoop.merge.buffer.bytes", pick(2000, 20_000, 1 << 20));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void sortsGroupsAndPartitionsByColumns(int seed, TestWarehouse warehouse) throws Exception {
    ScriptedJob job = randomJob(warehouse, seed, false);
    List<Integer> sort = someOf(IntStream.range(0, keyColumns).boxed().toList());
    List<Integer> group = random.nextInt(3) == 0 ? sort : someOf(sort);
    List<Integer> partition =
        random.nextBoolean() ? group : someOf(IntStream.range(0, keyColumns).boxed().toList());
    SortOrder[] directions =
        sort.stream()
            .map(column -> random.nextBoolean() ? SortOrder.ASC : SortOrder.DESC)
            .toArray(SortOrder[]::new);
    job.conf().setOutputKeySortColumns(names(sort));
    job.conf().setOutputKeySortOrder(directions);
    job.conf().setOutputGroupingColumns(names(group));
    job.conf().setPartitionColumns(names(partition));

    assertShuffle(warehouse, job, order(sort, directions), order(group), order(partition));
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 101, 102, 103, 104, 105, 106, 107})
  void sortsAndGroupsByAComparator(int seed, TestWarehouse warehouse) throws Exception {
    ScriptedJob job = randomJob(warehouse, seed, true);
    job.conf().setOutputKeyComparatorClass(ByRemainder.class);
    job.conf().setPartitionerClass(ByRemainder.class);
    Comparator<List<Object>> order = Comparator.comparingLong(row -> remainder((Long) row.get(0)));

    assertShuffle(warehouse, job, order, order, order);
  }

  private static int remainder(Long number) {
    return number == null ? REMAINDERS : Math.floorMod(number, REMAINDERS);
  }

  static final class ByRemainder extends Partitioner implements RecordComparator {
    @Override
    public int getPartition(Record key, Record value, int reducers) {
      return remainder(key.getBigint(0)) % reducers;
    }

    @Override
    public int compare(Object[] left, Object[] right) {
      return rank((LongWritable) left[0]) - rank((LongWritable) right[0]);
    }

    private static int rank(LongWritable number) {
      return remainder(number == null ? null : number.get());
    }
  }

  private void assertShuffle(
      TestWarehouse warehouse,
      ScriptedJob job,
      Comparator<List<Object>> sort,
      Comparator<List<Object>> group,
      Comparator<List<Object>> partition)
      throws OdpsException {
    warehouse.createTable("copy", columns(0, types.size()));
    warehouse.createTable("trace", "task:bigint,starts_group:boolean,id:bigint");
    if (random.nextInt(3) == 0) {
      job.combine(
          (key, values, context) ->
              values.forEachRemaining(value -> Tasks.attempt(() -> context.write(key, value))));
    }
    job.to("copy")
        .to("trace", "trace")
        .reduce(
            (key, values, context) -> {
              for (boolean first = true; values.hasNext(); first = false) {
                Record value = values.next();
                write(context, Tasks.concat(key, value));
                writeTo(
                    context,
                    "trace",
                    instance(context),
                    first,
                    value.get(value.getColumnCount() - 1));
              }
            })
        .run();

    warehouse.assertRows("copy", rows.toArray(List<?>[]::new));
    // The hash function is free, so the model learns from the trace which task got a row.
    Map<List<Object>, Object> taskOf = new TreeMap<>(partition);
    Map<Object, List<Object>> latestOfTask = new HashMap<>();
    for (List<Object> step : warehouse.rows("trace")) {
      Object task = step.get(0);
      List<Object> row = rows.get(((Long) step.get(2)).intValue());
      List<Object> previous = latestOfTask.put(task, row);
      assertThat(taskOf.computeIfAbsent(row, unused -> task)).as("task of %s", row).isEqualTo(task);
      assertThat(previous == null || sort.compare(previous, row) <= 0)
          .as("%s before %s", previous, row)
          .isTrue();
      assertThat(step.get(1))
          .as("%s starts a group after %s", row, previous)
          .isEqualTo(previous == null || group.compare(previous, row) != 0);
    }
    assertThat(latestOfTask).hasSizeBetween(taskOf.size() > 20 * reducers ? reducers : 1, reducers);
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 201, 202, 203, 204, 205, 206, 207, 208, 209})
  void countsEachKeyWithACombinerThatCounts(int seed, TestWarehouse warehouse) throws Exception {
    warehouse.createTable("out", "smallest_id:bigint,n:bigint");
    ScriptedJob job = randomJob(warehouse, seed, false);
    int width = keyColumns;
    job.to("out")
        .shuffle(columns(0, width), "id:bigint,n:bigint")
        .map(
            (row, context) ->
                emit(
                    context,
                    Stream.concat(
                            Stream.of(row.toArray()).limit(width),
                            Stream.of(row.get(row.getColumnCount() - 1), null))
                        .toArray()))
        .combine(
            (key, values, context) -> {
              List<Object> ids = drain(values);
              Record value = context.createMapOutputValueRecord();
              value.set(
                  new Object[] {
                    ids.stream().mapToLong(Long.class::cast).min().orElseThrow(), ids.size()
                  });
              context.write(key, value);
            })
        .reduce(
            (key, values, context) -> {
              List<Record> all = new ArrayList<>();
              values.forEachRemaining(value -> all.add(value.clone()));
              write(
                  context,
                  all.stream().mapToLong(value -> value.getBigint("id")).min().orElseThrow(),
                  all.stream().mapToLong(value -> value.getBigint("n")).sum());
            })
        .run();

    Map<List<Object>, Long> counts =
        new TreeMap<>(order(IntStream.range(0, width).boxed().toList()));
    rows.forEach(row -> counts.merge(row, 1L, Long::sum));
    warehouse.assertRows(
        "out",
        counts.entrySet().stream()
            .map(count -> row(count.getKey().get(types.size() - 1), count.getValue()))
            .toArray(List<?>[]::new));
  }

  private Comparator<List<Object>> order(List<Integer> columns, SortOrder... directions) {
    Comparator<List<Object>> order = Comparator.comparingInt(unused -> 0);
    for (int i = 0; i < columns.size(); i++) {
      int column = columns.get(i);
      Comparator<Object> ascending = nullsFirst(types.get(column).order());
      boolean descends = i < directions.length && directions[i] == SortOrder.DESC;
      order =
          order.thenComparing(row -> row.get(column), descends ? ascending.reversed() : ascending);
    }
    return order;
  }

  private String columns(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> "c" + i + ":" + types.get(i).name())
        .collect(Collectors.joining(","));
  }

  private static String[] names(List<Integer> columns) {
    return columns.stream().map(column -> "c" + column).toArray(String[]::new);
  }

  private List<Integer> someOf(List<Integer> columns) {
    List<Integer> shuffled = new ArrayList<>(columns);
    Collections.shuffle(shuffled, random);
    return random.nextBoolean()
        ? shuffled
        : shuffled.subList(0, 1 + random.nextInt(columns.size()));
  }

  private int pick(int... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
