-- Counts the matches of a regular expression, in two jobs.
-- From the checkout's root: bin/odps-hadoop -f examples/grep.sql
add jar examples/target/mapreduce-examples.jar -f;

drop table if exists mr_src;
create table mr_src (key STRING, value STRING);
drop table if exists mr_grep_tmp;
create table mr_grep_tmp (key STRING, cnt BIGINT);
drop table if exists mr_grep_out;
create table mr_grep_out (key BIGINT, value STRING);
tunnel upload examples/data/grep.txt mr_src;

jar -resources mapreduce-examples.jar -classpath examples/target/mapreduce-examples.jar
  io.github.odpshadoop.examples.Grep mr_src mr_grep_tmp mr_grep_out hello;

select * from mr_grep_out;
