/** The {@code import} command, which loads the local warehouse of MaxCompute Studio. */
package io.github.odpshadoop.cli.studio;
