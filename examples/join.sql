-- Joins two tables in the reducer.
-- From the checkout's root: bin/odps-hadoop -f examples/join.sql
add jar examples/target/mapreduce-examples.jar -f;

drop table if exists mr_Join_src1;
create table mr_Join_src1 (key BIGINT, value STRING);
drop table if exists mr_Join_src2;
create table mr_Join_src2 (key BIGINT, value STRING);
drop table if exists mr_Join_out;
create table mr_Join_out (key BIGINT, value1 STRING, value2 STRING);
tunnel upload examples/data/join_left.txt mr_Join_src1;
tunnel upload examples/data/join_right.txt mr_Join_src2;

jar -resources mapreduce-examples.jar -classpath examples/target/mapreduce-examples.jar
  io.github.odpshadoop.examples.Join mr_Join_src1 mr_Join_src2 mr_Join_out;

select * from mr_Join_out;
