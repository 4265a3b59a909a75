/** The {@code hive-ddl} command, which declares the warehouse's tables to Hive and Spark. */
package io.github.odpshadoop.cli.hive;
