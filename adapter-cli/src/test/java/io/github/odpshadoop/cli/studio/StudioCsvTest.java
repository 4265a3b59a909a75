package io.github.odpshadoop.cli.studio;

import static org.assertj.core.api.Assertions.assertThat;

import com.csvreader.CsvReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class StudioCsvTest {
  private static List<List<String>> split(String text, char separator) throws IOException {
    StudioCsv csv = new StudioCsv(new StringReader(text), separator, Integer.MAX_VALUE);
    List<List<String>> records = new ArrayList<>();
    while (csv.next()) {
      records.add(List.copyOf(csv.fields()));
    }
    return records;
  }

  /** JavaCSV is the reader of Studio's local runner. */
  @Test
  void agreesWithJavaCsvOnWhatItAccepts() throws IOException {
    Random random = new Random(7);
    String[] pieces = {
      "a", "中", "\u3000", " ", "\t", ",", ";", "\"", "\"\"", "\n", "\r\n", "\r", "\\N", "#"
    };
    int accepted = 0;
    for (int round = 0; round < 20_000; round++) {
      String text =
          random
              .ints(random.nextInt(12), 0, pieces.length)
              .mapToObj(i -> pieces[i])
              .collect(Collectors.joining());
      char separator = ",\t; ".charAt(round % 4);
      List<List<String>> actual;
      try {
        actual = split(text, separator);
      } catch (IllegalArgumentException refused) {
        assertThat(text).contains("\"");
        continue;
      }
      // It forgets to trim the last field unless a line break follows.
      CsvReader model = new CsvReader(new StringReader(text + "\n"), separator);
      List<List<String>> expected = new ArrayList<>();
      while (model.readRecord()) {
        expected.add(List.of(model.getValues()));
      }
      assertThat(actual).as("[%s] split at [%s]", text, separator).isEqualTo(expected);
      accepted++;
    }
    assertThat(accepted).isGreaterThan(10_000);
  }

  @Test
  void countsLinesOfEveryEndingAndInsideQuotes() throws IOException {
    StudioCsv csv = new StudioCsv(new StringReader("a\r\n\r\n\"b\nc\"\rd\ne"), ',', 1);
    List<Long> lines = new ArrayList<>();
    while (csv.next()) {
      lines.add(csv.line());
    }

    assertThat(lines).containsExactly(1L, 3L, 5L, 6L);
  }
}
