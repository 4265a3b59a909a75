/** The SQL that scripts need around their jobs: DDL, literal rows, and a look at one table. */
package io.github.odpshadoop.cli.sql;
