package io.github.odpshadoop.cli.diff;

/** What tunnel's default format leaves out of a file. */
enum Loss {
  EMPTY_STRINGS(
      "empty string",
      "counted as NULL, since the file spells both alike; export and compare with -ni NULL"),
  MILLISECONDS(
      "DATETIME value",
      "cut to seconds, since the file has no milliseconds; export and compare with -dfp 'yyyy-MM-dd HH:mm:ss.SSS'");

  final String noun;
  final String explanation;

  Loss(String noun, String explanation) {
    this.noun = noun;
    this.explanation = explanation;
  }
}
