-- Keeps one row for each key.
-- From the checkout's root: bin/odps-hadoop -f examples/unique.sql
add jar examples/target/mapreduce-examples.jar -f;

drop table if exists ss_in;
create table ss_in (key BIGINT, value BIGINT);
drop table if exists ss_out;
create table ss_out (key BIGINT, value BIGINT);
tunnel upload examples/data/unique.txt ss_in;

jar -resources mapreduce-examples.jar -classpath examples/target/mapreduce-examples.jar
  io.github.odpshadoop.examples.Unique ss_in ss_out key;

select * from ss_out;
