-- The nightly script, as a scheduler runs it on MaxCompute. docs/porting.md moves it to Hadoop.
add jar examples/target/mapreduce-examples.jar -f;

alter table visits add if not exists partition (ds='${bizdate}');

jar -resources mapreduce-examples.jar,staff.txt -classpath examples/target/mapreduce-examples.jar
  io.github.odpshadoop.examples.Visits ${bizdate};
