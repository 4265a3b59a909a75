/** The benchmark's command: its options, workloads, contenders and suites. */
package io.github.odpshadoop.bench;
