package io.github.odpshadoop.bench.data;

import java.util.SplittableRandom;

/** Distinct made-up words, picked as unevenly as those of a language. */
final class Vocabulary {
  /** A prime, which scatters the ranks over the stems without repeating one. */
  private static final long STRIDE = 104_729;

  private final String[] words;
  private final double logSize;

  private Vocabulary(int size, char firstLetter, int letters, int stemLength) {
    SplittableRandom random = new SplittableRandom(size);
    words = new String[size];
    logSize = StrictMath.log(size + 1);
    for (int rank = 0; rank < size; rank++) {
      StringBuilder word = new StringBuilder();
      for (long stem = (rank + 1) * STRIDE; word.length() < stemLength; stem /= letters) {
        word.append((char) (firstLetter + stem % letters));
      }
      for (int more = random.nextInt(stemLength + 1); more > 0; more--) {
        word.append((char) (firstLetter + random.nextInt(letters)));
      }
      words[rank] = word.toString();
    }
  }

  /** Words of four to eight letters. */
  static Vocabulary latin(int size) {
    return new Vocabulary(size, 'a', 26, 4);
  }

  /** Words of two to four characters. */
  static Vocabulary chinese(int size) {
    return new Vocabulary(size, '一', 3000, 2);
  }

  /** A word's chance is about inverse to its rank (Zipf's law). */
  String pick(SplittableRandom random) {
    return words[(int) StrictMath.exp(random.nextDouble() * logSize) - 1];
  }

  String phrase(SplittableRandom random) {
    return pick(random) + " " + pick(random) + " " + pick(random) + " " + pick(random);
  }
}
