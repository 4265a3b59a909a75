package io.github.odpshadoop.cli.diff;

/** How rows differ. The job has a counter for each. */
enum Difference {
  ONLY_LEFT,
  ONLY_RIGHT,
  /** Both sides have the key, with other values. */
  CHANGED
}
