/** What a Hadoop programmer calls to run MaxCompute jobs. */
package io.github.odpshadoop.hadoop;
