/** {@code tunnel upload} and {@code tunnel download}. */
package io.github.odpshadoop.cli.tunnel;
