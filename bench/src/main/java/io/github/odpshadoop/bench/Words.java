package io.github.odpshadoop.bench;

import java.util.ArrayList;
import java.util.List;

/** Builds command lines. */
final class Words {
  private Words() {}

  @SafeVarargs
  static List<String> of(List<String>... parts) {
    List<String> words = new ArrayList<>();
    for (List<String> part : parts) {
      words.addAll(part);
    }
    return words;
  }
}
