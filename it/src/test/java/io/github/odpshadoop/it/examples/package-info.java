/**
 * The example scripts, through the real console, against the rows in MaxCompute's documentation.
 */
package io.github.odpshadoop.it.examples;
