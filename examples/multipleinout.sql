-- Reads two tables, and writes one table and two partitions.
-- From the checkout's root: bin/odps-hadoop -f examples/multipleinout.sql
add jar examples/target/mapreduce-examples.jar -f;

drop table if exists wc_in1;
create table wc_in1 (key STRING, value STRING);
drop table if exists wc_in2;
create table wc_in2 (key STRING, value STRING);
drop table if exists mr_multiinout_out1;
create table mr_multiinout_out1 (key STRING, cnt BIGINT);
drop table if exists mr_multiinout_out2;
create table mr_multiinout_out2 (key STRING, cnt BIGINT) partitioned by (a STRING, b STRING);
alter table mr_multiinout_out2 add partition (a='1', b='1');
alter table mr_multiinout_out2 add partition (a='2', b='2');
tunnel upload examples/data/hello_odps.txt wc_in1;
tunnel upload examples/data/hello_world.txt wc_in2;

jar -resources mapreduce-examples.jar -classpath examples/target/mapreduce-examples.jar
  io.github.odpshadoop.examples.MultipleInOut wc_in1,wc_in2
  mr_multiinout_out1,mr_multiinout_out2|a=1/b=1|out1,mr_multiinout_out2|a=2/b=2|out2;

select * from mr_multiinout_out1;
select * from mr_multiinout_out2 where a = '1';
select * from mr_multiinout_out2 where a = '2';
