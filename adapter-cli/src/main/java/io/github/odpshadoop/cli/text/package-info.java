/** Values and rows as text: the forms that {@code tunnel} reads and writes and results show. */
package io.github.odpshadoop.cli.text;
