/** Runs the console, Maven and other programs for the tests. */
package io.github.odpshadoop.it.support;
