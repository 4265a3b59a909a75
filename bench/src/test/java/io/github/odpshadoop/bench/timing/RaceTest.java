package io.github.odpshadoop.bench.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

class RaceTest {
  private final List<String> turns = new ArrayList<>();

  @Test
  void alternatesTheSidesAndTakesMedians() throws Exception {
    Race.Result result =
        new Race(3, true)
            .run("sort", side("ours", "rows", 9, 1, 2), () -> side("rival", "rows", 4, 30, 5));

    assertThat(turns).containsExactly("ours", "rival", "ours", "rival", "ours", "rival");
    assertThat(result).isEqualTo(new Race.Result("sort", new Timing(2), new Timing(5)));
  }

  @Test
  void failsIfTheOutputsDiffer() {
    assertThatThrownBy(
            () ->
                new Race(1, true)
                    .run("sort", side("ours", "these", 1), () -> side("rival", "those", 1)))
        .hasMessage("The outputs of sort differ: ours is these, the rival's those");
  }

  private Contender side(String name, String output, double... seconds) {
    Iterator<Double> times = Arrays.stream(seconds).iterator();
    return new Contender(
        () -> {},
        () -> {
          turns.add(name);
          return new Timing(times.next());
        },
        () -> output);
  }
}
