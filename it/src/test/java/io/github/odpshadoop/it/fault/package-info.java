/** Whole jobs that fail, are killed, race, and meet limits. docs/storage.md states the promise. */
package io.github.odpshadoop.it.fault;
