/**
 * The workloads as MaxCompute jobs. They import the SDK alone and go into a jar of their own. Each
 * takes the arguments {@code OUTPUT REDUCERS INPUT...}.
 */
package io.github.odpshadoop.bench.jobs;
