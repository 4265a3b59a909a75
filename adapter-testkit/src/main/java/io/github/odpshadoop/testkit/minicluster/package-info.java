/** HDFS and YARN with the FairScheduler, on one machine's loopback interface. */
package io.github.odpshadoop.testkit.minicluster;
