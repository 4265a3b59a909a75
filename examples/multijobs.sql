-- Counts down from 2 in three jobs, through a table resource and a counter.
-- From the checkout's root: bin/odps-hadoop -f examples/multijobs.sql
add jar examples/target/mapreduce-examples.jar -f;

drop table if exists mr_empty;
create table mr_empty (key STRING, value STRING);
drop table if exists mr_multijobs_out;
create table mr_multijobs_out (value BIGINT);
add table mr_multijobs_out as multijobs_res_table -f;

jar -resources mapreduce-examples.jar,multijobs_res_table -classpath examples/target/mapreduce-examples.jar
  io.github.odpshadoop.examples.MultiJobs mr_multijobs_out;

select * from mr_multijobs_out;
