/** Runs commands against each other and prints tables. It knows nothing of the workloads. */
package io.github.odpshadoop.bench.timing;
