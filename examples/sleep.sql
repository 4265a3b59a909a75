-- Runs a job with no tables, whose mapper sleeps for 2 seconds.
-- From the checkout's root: bin/odps-hadoop -f examples/sleep.sql
add jar examples/target/mapreduce-examples.jar -f;

jar -resources mapreduce-examples.jar -classpath examples/target/mapreduce-examples.jar
  io.github.odpshadoop.examples.Sleep 2;
