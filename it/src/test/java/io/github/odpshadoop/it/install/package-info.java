/** Gets the product as users do: as a tarball, a clone or a Maven dependency. */
package io.github.odpshadoop.it.install;
