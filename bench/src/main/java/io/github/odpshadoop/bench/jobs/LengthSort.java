package io.github.odpshadoop.bench.jobs;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.RecordComparator;
import com.aliyun.odps.io.Text;
import com.aliyun.odps.mapred.JobClient;
import com.aliyun.odps.mapred.conf.JobConf;

/** Lists the queries with the shortest first, which takes a comparator. */
public final class LengthSort {
  private LengthSort() {}

  public static final class ShortestFirst implements RecordComparator {
    @Override
    public int compare(Object[] left, Object[] right) {
      Text a = (Text) left[0];
      Text b = (Text) right[0];
      return a.getLength() == b.getLength() ? a.compareTo(b) : a.getLength() - b.getLength();
    }
  }

  public static void main(String[] args) throws OdpsException {
    JobConf job = QuerySort.job(args);
    job.setOutputKeyComparatorClass(ShortestFirst.class);
    JobClient.runJob(job);
  }
}
