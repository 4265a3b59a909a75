/**
 * What a job observes on MaxCompute, as its documentation and the sources of its SDK tell. Every
 * test runs on the local engine, and {@code OnYarnIT} repeats some of each kind on the MiniCluster.
 */
package io.github.odpshadoop.it.behaviour;
