/** The real launcher and its processes. The statements' details are tested in adapter-cli. */
package io.github.odpshadoop.it.console;
