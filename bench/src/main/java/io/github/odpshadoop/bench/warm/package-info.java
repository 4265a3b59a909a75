/** Times a driver in a warm JVM. It goes into the jars of both sides, so it uses the JDK alone. */
package io.github.odpshadoop.bench.warm;
