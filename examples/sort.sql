-- Sorts a table with one reducer.
-- From the checkout's root: bin/odps-hadoop -f examples/sort.sql
add jar examples/target/mapreduce-examples.jar -f;

drop table if exists ss_in;
create table ss_in (key BIGINT, value BIGINT);
drop table if exists ss_out;
create table ss_out (key BIGINT, value BIGINT);
tunnel upload examples/data/sort.txt ss_in;

jar -resources mapreduce-examples.jar -classpath examples/target/mapreduce-examples.jar
  io.github.odpshadoop.examples.Sort ss_in ss_out;

select * from ss_out;
