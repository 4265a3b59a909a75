/** Public API: runs jobs side by side, in the order that their tables require. */
package io.github.odpshadoop.hadoop.graph;
