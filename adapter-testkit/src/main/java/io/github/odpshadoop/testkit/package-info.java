/**
 * Tests of MaxCompute jobs with JUnit Jupiter. Start at {@link
 * io.github.odpshadoop.testkit.OdpsTest}.
 */
package io.github.odpshadoop.testkit;
