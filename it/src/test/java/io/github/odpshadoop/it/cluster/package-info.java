/**
 * Jobs on an existing cluster, side by side, and through plain Hadoop's APIs. {@code
 * dev/hadoop-matrix} runs the tests tagged "release" against other releases of Hadoop.
 */
package io.github.odpshadoop.it.cluster;
