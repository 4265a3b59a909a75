package io.github.odpshadoop.examples.adapter;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.TableInfo;
import io.github.odpshadoop.hadoop.OdpsJobs;
import io.github.odpshadoop.hadoop.mapred.TableInputFormat;
import io.github.odpshadoop.hadoop.mapred.TableOutputFormat;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;

/** Copies the rows whose first column matches a pattern, with {@code org.apache.hadoop.mapred}. */
public final class OldApiGrep {
  private static final String PATTERN = "grep.pattern";

  private OldApiGrep() {}

  /** Takes its pattern from a job property. */
  public static class Matches extends MapReduceBase
      implements Mapper<TableInfo, Record, NullWritable, Record> {
    private Pattern pattern;

    @Override
    public void configure(JobConf job) {
      pattern = Pattern.compile(job.get(PATTERN));
    }

    @Override
    public void map(
        TableInfo table,
        Record row,
        OutputCollector<NullWritable, Record> output,
        Reporter reporter)
        throws IOException {
      Object cell = row.get(0);
      if (cell != null && pattern.matcher(cell.toString()).find()) {
        output.collect(NullWritable.get(), row);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    if (args.length != 3) {
      System.err.println("Usage: OldApiGrep <in_table> <out_table> <pattern>");
      System.exit(2);
    }
    JobConf job = new JobConf(OdpsJobs.hadoopConfiguration());
    job.setJobName("grep");
    job.set(PATTERN, args[2]);
    TableInputFormat.addInput(job, TableInfo.builder().tableName(args[0]).build());
    job.setMapperClass(Matches.class);
    job.setNumReduceTasks(0);
    TableOutputFormat.setOutput(job, TableInfo.builder().tableName(args[1]).build());
    JobClient.runJob(job);
  }
}
