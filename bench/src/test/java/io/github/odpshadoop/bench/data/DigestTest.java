package io.github.odpshadoop.bench.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DigestTest {
  private static final List<Object> A1 = List.of("a", 1L);
  private static final List<Object> A2 = List.of("a", 2L);
  private static final List<Object> B1 = List.of("b", 1L);
  private static final List<Object> B2 = List.of("b", 2L);

  @Test
  void onlyTheOrderOfTheSortColumnCounts() {
    assertThat(digest(Digest.UNORDERED, List.of(A1, B1)))
        .isEqualTo(digest(Digest.UNORDERED, List.of(B1, A1)));
    assertThat(digest(0, List.of(A1, A2, B1)))
        .isEqualTo(digest(0, List.of(A2, A1, B1)))
        .isNotEqualTo(digest(0, List.of(A1, B1, A2)));
  }

  @Test
  void differentRowsGiveDifferentDigests() {
    Stream<List<List<Object>>> outputs =
        Stream.of(
            List.of(A1, B2),
            List.of(A2, B1),
            List.of(A1, A1),
            List.of(B2, B2),
            List.of(A1, B2, B2),
            List.of(A1, List.of(2L, "b")),
            List.of(A1, List.of("b", 2.0)),
            List.of(A1, List.of("b", 0L)),
            List.of(A1, Arrays.asList("b", null)));

    assertThat(outputs.map(rows -> digest(Digest.UNORDERED, rows))).doesNotHaveDuplicates();
  }

  private static Digest.Value digest(int sortColumn, List<List<Object>> rows) {
    Digest digest = new Digest(sortColumn);
    rows.forEach(digest::add);
    return digest.value();
  }
}
