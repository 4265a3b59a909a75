/** {@code jar}: starts a user's driver in a JVM of its own, and prepares that JVM. */
package io.github.odpshadoop.cli.driver;
