package io.github.odpshadoop.bench.timing;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Prints Markdown tables on standard output. */
public final class Tables {
  private Tables() {}

  /** Prints both sides' times and how many times as fast ours is. */
  public static void compare(
      String title, String rival, List<Race.Result> results, ToDoubleFunction<Timing> measure) {
    head(title, List.of("Workload", "Ours (s)", rival + " (s)", "Ratio"));
    for (Race.Result result : results) {
      double ours = measure.applyAsDouble(result.ours());
      double theirs = measure.applyAsDouble(result.rival());
      row(result.name(), List.of(ours, theirs, theirs / ours));
    }
  }

  /** Like {@link #compare}, with a last row for the geometric mean of the ratios. */
  public static void compareWithMean(
      String title, String rival, List<Race.Result> results, ToDoubleFunction<Timing> measure) {
    compare(title, rival, results, measure);
    double logSum = 0;
    for (Race.Result result : results) {
      logSum +=
          Math.log(measure.applyAsDouble(result.rival()) / measure.applyAsDouble(result.ours()));
    }
    row("Geometric mean", List.of(Double.NaN, Double.NaN, Math.exp(logSum / results.size())));
  }

  public static void head(String title, List<String> columns) {
    System.out.println("\n### " + title + "\n");
    System.out.println("| " + String.join(" | ", columns) + " |");
    System.out.println("|---|" + "---:|".repeat(columns.size() - 1));
  }

  /** NaN leaves a cell empty. */
  public static void row(String name, List<Double> figures) {
    System.out.println(
        figures.stream()
            .map(Tables::format)
            .collect(Collectors.joining(" | ", "| " + name + " | ", " |")));
  }

  private static String format(double figure) {
    if (Double.isNaN(figure)) {
      return "";
    }
    return String.format(Locale.ROOT, figure < 1 ? "%.3f" : figure < 100 ? "%.2f" : "%.0f", figure);
  }
}
