/** Which Hadoop, warehouse and project a process works with. */
package io.github.odpshadoop.hadoop.env;
