package io.promptrank.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventCsvTest {
  @Test
  void givesARowForEachKeyphraseAndOneForADocumentWithNone() throws IOException {
    List<CSVRecord> rows =
        extract("ID,Text,Shop\n7,We bought heat pumps.,\"Leeds,\n\t\"\"north\"\"\"\n8,,\n");

    assertThat(rows.get(0))
        .containsExactly(
            "id",
            "rank",
            "keyphrase",
            "key",
            "score",
            "count",
            "language",
            "warnings",
            "shop",
            "group",
            "kind",
            "aliases",
            "concepts",
            "concept_labels");
    assertThat(rows.get(1).toList())
        .startsWith("7", "1", "heat pumps", "heat pump")
        .endsWith("1", "en", "", "Leeds,\n\t\"north\"", "heatpump", "term", "", "", "");
    assertThat(Double.parseDouble(rows.get(1).get(4))).isStrictlyBetween(0.0, 1.0);
    assertThat(rows.get(2).toList()).startsWith("8", "", "", "", "", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "=1+1|'=1+1",
        "+A1|'+A1",
        "-2+3|'-2+3",
        "@SUM(A1)|'@SUM(A1)",
        "~ =A1~|~' =A1~",
        "a;=A1|a;'=A1",
        "-2.5|-2.5",
        "-1e-07|-1e-07",
        "-1.5E+3|-1.5E+3",
        "-1e-07+A1|'-1e-07+A1",
        "a-b=c|a-b=c"
      })
  void aCellThatASpreadsheetWouldRunStaysText(String given, String written) throws IOException {
    CSVRecord row = extract("id,text,shop\n%s,Heat pumps,%s\n".formatted(given, given)).get(1);

    assertThat(List.of(row.get(0), row.get(8))).containsOnly(written);
  }

  @Test
  void anInputWithoutDocumentsStillGetsTheHeader() {
    Run run = Run.withInput("", "extract", "--model=none", "--output-format=csv", "-");

    assertThat(run.out()).startsWith("\"id\",\"rank\",\"keyphrase\"").hasLineCount(1);
  }

  private static List<CSVRecord> extract(String file) throws IOException {
    Run run =
        Run.withInput(
            file,
            "extract",
            "--model=none",
            "--top-k=1",
            "--input-format=csv",
            "--output-format=csv",
            "--carry=shop",
            "-");
    assertThat(run.err()).isEmpty();
    return CSVParser.parse(run.out(), CSVFormat.RFC4180).getRecords();
  }
}
