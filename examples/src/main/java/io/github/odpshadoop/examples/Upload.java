package io.github.odpshadoop.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.conf.JobConf;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** Loads a file resource, whose lines have the form {@code number,text}, into a table. */
public final class Upload {
  private static final String RESOURCE_NAME = "upload.resource";

  private Upload() {}

  /** Copies the resource in setup. */
  public static class UploadMapper extends MapperBase {
    @Override
    public void setup(TaskContext context) throws IOException {
      Record result = context.createOutputRecord();
      String name = context.getJobConf().get(RESOURCE_NAME);
      try (BufferedReader lines =
          new BufferedReader(
              new InputStreamReader(context.readResourceFileAsStream(name), UTF_8))) {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          String[] fields = line.split(",", 2);
          result.set(new Object[] {Long.parseLong(fields[0]), fields[1]});
          context.write(result);
        }
      }
    }
  }

  public static void main(String[] args) throws OdpsException {
    Drivers.checkUsage(args.length == 2, "Upload <resource> <out_table>");
    JobConf job = new JobConf();
    job.setMapperClass(UploadMapper.class);
    job.setNumReduceTasks(0);
    job.set(RESOURCE_NAME, args[0]);
    // An empty input gets exactly one mapper.
    Drivers.run(job, "mr_empty", args[1]);
  }
}
