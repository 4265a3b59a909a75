/** Follows docs/porting.md. */
package io.github.odpshadoop.it.porting;
