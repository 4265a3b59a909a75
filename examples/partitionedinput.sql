-- Reads two of three partitions, and writes one.
-- From the checkout's root: bin/odps-hadoop -f examples/partitionedinput.sql
add jar examples/target/mapreduce-examples.jar -f;

drop table if exists input_table;
create table input_table (key STRING, value STRING) partitioned by (pt STRING);
drop table if exists output_table;
create table output_table (key STRING, cnt BIGINT) partitioned by (ds STRING);
tunnel upload -acp true examples/data/hello_odps.txt input_table/pt=123456;
tunnel upload -acp true examples/data/hello_world.txt input_table/pt=123457;
tunnel upload -acp true examples/data/hello_odps_twice.txt input_table/pt=123458;

jar -resources mapreduce-examples.jar -classpath examples/target/mapreduce-examples.jar
  io.github.odpshadoop.examples.PartitionedInput input_table pt=123456,pt=123457 output_table ds=654321;

select * from output_table where ds = '654321';
