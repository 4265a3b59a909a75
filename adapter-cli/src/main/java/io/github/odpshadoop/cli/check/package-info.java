/** The {@code check} command, which reads jars' bytecode and says what would stop their jobs. */
package io.github.odpshadoop.cli.check;
