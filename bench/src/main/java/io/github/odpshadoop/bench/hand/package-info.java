/**
 * The workloads as an expert would write them for Hadoop alone. Each has the name of its MaxCompute
 * twin, and takes Hadoop's generic options and then {@code OUTPUT REDUCERS INPUT...}.
 */
package io.github.odpshadoop.bench.hand;
