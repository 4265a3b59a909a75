-- How format-1 was written, in project p and the time zone UTC, with "the" in words.txt.
create table types (c1 tinyint, c2 smallint, c3 int, c4 bigint, c5 float, c6 double,
  c7 decimal(10,2), c8 boolean, c9 string, c10 varchar(5), c11 char(5), c12 binary, c13 json,
  c14 date, c15 datetime, c16 timestamp, c17 timestamp_ntz, c18 array<bigint>,
  c19 map<string,double>, c20 struct<a:int,b:array<string>>);
insert into types values
  (-1, 300, 70000, 9223372036854775807, 1.5, -0.25, 12345678.91, true, '杭州', 'abc', 'xy', x'00ff',
   '{"k":1}', '1969-12-31', '2024-02-29 01:02:03', '2040-01-01 00:00:00.123456789',
   '1900-01-01 12:00:00.5', array(1, null), map('pi', 3.14), struct(7, array('s'))),
  (null, null, null, null, null, null, null, null, null, null,
   null, null, null, null, null, null, null, null, null, null);
create table sales (item string not null comment 'the item') comment '销售'
  partitioned by (day string, shop string) lifecycle 30;
insert into sales partition (day='2024/01', shop='a=1') values ('tea');
alter table sales add columns (amount bigint);
insert into sales partition (day='2024/01', shop='a=1') values ('rice', 2);
insert into sales partition (day='2024/02', shop='b') values ('salt', 3);
add file words.txt as Words.txt comment 'stop words';
add table sales partition (day='2024/01') as january;
