package io.github.odpshadoop.cli.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** All that was found for one driver, for a task class that no driver names, or for a jar. */
final class Verdict {
  final String name;
  private final Map<String, Finding> findings = new LinkedHashMap<>();

  Verdict(String name) {
    this.name = name;
  }

  /** Returns the finding with this problem and subject, which is added if it is new. */
  Finding note(Problem problem, String subject, String advice) {
    return findings.computeIfAbsent(
        problem + " " + subject, key -> new Finding(problem, subject, advice));
  }

  /** Those that block come first. */
  List<Finding> findings() {
    return findings.values().stream()
        .sorted(Comparator.comparing(finding -> finding.problem))
        .collect(Collectors.toList());
  }

  boolean runs() {
    return findings.values().stream().noneMatch(finding -> finding.problem.blocks());
  }

  /** Says "runs", "needs X" or "uses unsupported Y". */
  String summary() {
    Map<Problem.Effect, List<String>> subjects = new LinkedHashMap<>();
    for (Finding finding : findings()) {
      if (finding.problem.blocks()) {
        subjects
            .computeIfAbsent(finding.problem.effect, key -> new ArrayList<>())
            .add(finding.subject);
      }
    }
    return runs()
        ? "runs"
        : subjects.entrySet().stream()
            .map(entry -> entry.getKey().words + " " + String.join(", ", entry.getValue()))
            .collect(Collectors.joining("; "));
  }
}
