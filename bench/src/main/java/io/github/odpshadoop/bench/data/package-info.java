/** Seeded inputs in each contender's format, and digests of what the contenders write. */
package io.github.odpshadoop.bench.data;
