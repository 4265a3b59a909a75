/** Tells statements apart, and holds those about settings, resources and jobs. */
package io.github.odpshadoop.cli.statement;
