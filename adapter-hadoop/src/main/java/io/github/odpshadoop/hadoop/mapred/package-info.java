/** Public API: the warehouse's tables for jobs written against {@code org.apache.hadoop.mapred}. */
package io.github.odpshadoop.hadoop.mapred;
