/** What statements and subcommands share: settings, streams, files and the warehouse. */
package io.github.odpshadoop.cli.session;
