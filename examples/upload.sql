-- Reads a file resource in a mapper.
-- From the checkout's root: bin/odps-hadoop -f examples/upload.sql
add jar examples/target/mapreduce-examples.jar -f;

drop table if exists mr_empty;
create table mr_empty (key STRING, value STRING);
drop table if exists mr_upload_src;
create table mr_upload_src (key BIGINT, value STRING);
add file examples/data/import.txt -f;

jar -resources mapreduce-examples.jar,import.txt -classpath examples/target/mapreduce-examples.jar
  io.github.odpshadoop.examples.Upload import.txt mr_upload_src;

select * from mr_upload_src;
