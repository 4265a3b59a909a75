/**
 * Public API: the warehouse's tables for jobs written against {@code org.apache.hadoop.mapreduce}.
 */
package io.github.odpshadoop.hadoop.mapreduce;
