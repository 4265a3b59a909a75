-- Counts words with a mapper, a combiner and a reducer.
-- From the checkout's root: bin/odps-hadoop -f examples/wordcount.sql
add jar examples/target/mapreduce-examples.jar -f;

drop table if exists wc_in;
create table wc_in (key STRING, value STRING);
drop table if exists wc_out;
create table wc_out (key STRING, cnt BIGINT);
tunnel upload examples/data/hello_odps.txt wc_in;

jar -resources mapreduce-examples.jar -classpath examples/target/mapreduce-examples.jar
  io.github.odpshadoop.examples.WordCount wc_in wc_out;

select * from wc_out;
