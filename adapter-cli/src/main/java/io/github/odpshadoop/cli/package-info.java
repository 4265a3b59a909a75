/** The {@code odps-hadoop} command: its options, scripts and interactive mode. */
package io.github.odpshadoop.cli;
