package io.github.odpshadoop.examples;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.conf.JobConf;
import com.aliyun.odps.mapred.utils.SchemaUtils;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts the matches of a regular expression in one job, and sorts them by count in a second. */
public final class Grep {
  private static final String REGEX = "grep.regex";

  private Grep() {}

  /** Emits (match, 1) for each match in each cell. */
  public static class MatchMapper extends MapperBase {
    private Pattern pattern;
    private Record match;
    private Record one;

    @Override
    public void setup(TaskContext context) throws IOException {
      pattern = Pattern.compile(context.getJobConf().get(REGEX));
      match = context.createMapOutputKeyRecord();
      one = context.createMapOutputValueRecord();
      one.set(0, 1L);
    }

    @Override
    public void map(long recordNumber, Record record, TaskContext context) throws IOException {
      for (Object cell : record.toArray()) {
        if (cell == null) {
          continue;
        }
        Matcher matcher = pattern.matcher(cell.toString());
        while (matcher.find()) {
          match.set(0, matcher.group());
          context.write(match, one);
        }
      }
    }
  }

  /** Makes the count the key. */
  public static class InverseMapper extends MapperBase {
    @Override
    public void map(long recordNumber, Record record, TaskContext context) throws IOException {
      Record count = context.createMapOutputKeyRecord();
      count.set(0, record.get(1));
      Record match = context.createMapOutputValueRecord();
      match.set(0, record.get(0));
      context.write(count, match);
    }
  }

  public static void main(String[] args) throws OdpsException {
    Drivers.checkUsage(args.length == 4, "Grep <in_table> <tmp_table> <out_table> <regex>");
    JobConf count = WordCount.newJob();
    count.setMapperClass(MatchMapper.class);
    count.set(REGEX, args[3]);
    Drivers.run(count, args[0], args[1]);

    JobConf sort = new JobConf();
    sort.setMapperClass(InverseMapper.class);
    sort.setReducerClass(SecondarySort.PairReducer.class);
    sort.setMapOutputKeySchema(SchemaUtils.fromString("count:bigint"));
    sort.setMapOutputValueSchema(SchemaUtils.fromString("match:string"));
    sort.setNumReduceTasks(1);
    Drivers.run(sort, args[1], args[2]);
  }
}
