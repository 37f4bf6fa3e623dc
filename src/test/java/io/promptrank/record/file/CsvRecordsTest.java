package io.promptrank.record.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.record.input.CsvLayout;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.input.InputFormat;
import io.promptrank.record.input.InputSettings;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvRecordsTest {
  private static final String CLEAN = "id,text\na,\"Café, \"\"au lait\"\"\"\nb,Tea\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\uFEFFid,text\r\na,\"Café, \"\"au lait\"\"\"\r\nb,Tea",
        "\n,\nid,text\r\ra,\"Café, \"\"au lait\"\"\"\r,\r  \rb,Tea\r\r",
        "ID;Text\na;\"Café, \"\"au lait\"\"\"\nb;Tea\n",
        "sep=;\nid;TEXT;\na;\"Café, \"\"au lait\"\"\"\nb;Tea;;\n",
        "id\ttext\na\tCafé, \"au lait\"\nb\tTea\n",
        "id, text \na, \"Café, \"\"au lait\"\"\"\nb , Tea\n",
        ",id,\"two\nlines\",text\n0,a,,\"Café, \"\"au lait\"\"\"\n1,b,,Tea\n",
        "id,text\na,\"Café, \"\"au lait\"\"\"\n\uFEFFid,text\nb,Tea\n"
      })
  void aFileAsSpreadsheetsSaveItGivesTheSameDocuments(String file) throws IOException {
    assertThat(read(file)).containsExactly("a = Café, \"au lait\"", "b = Tea");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE"})
  void aByteOrderMarkNamesTheEncoding(String charset) throws IOException {
    assertThat(read(("\uFEFF" + CLEAN).getBytes(Charset.forName(charset)), CsvLayout.AUTO))
        .isEqualTo(read(CLEAN));
  }

  @Test
  void aLegacyEncodingIsNamedWithItsOption() throws IOException {
    assertThat(read(CLEAN.getBytes(ISO_8859_1), CsvLayout.AUTO))
        .containsExactly(
            "stdin:2: not valid UTF-8 text. Name its encoding with --charset.", "b = Tea");
  }

  @Test
  void aTitleAboveTheHeaderIsNamedWithItsOption() throws IOException {
    String file = "Menu export,\r\n\r\n" + CLEAN;

    assertThat(read(file))
        .containsExactly(
            "stdin: line 1 names no text column, and line 3 looks like the header. If it is, give --header-line 3.");
    assertThat(read(file.getBytes(UTF_8), new CsvLayout(null, 3, true))).isEqualTo(read(CLEAN));
  }

  @Test
  void aMissingOrDoubledColumnIsReportedOnce() throws IOException {
    assertThat(read("no;body\n1;Tea\n2;Milk\n"))
        .singleElement()
        .asString()
        .startsWith(
            "stdin: no column \"text\". Its columns are: no, body. Choose one with --text-field");
    assertThat(read("id,text,id\n1,Tea,2\n"))
        .containsExactly("stdin: two columns are named \"id\". Rename one.");
  }

  @Test
  void aBadRowSpoilsOnlyItself() throws IOException {
    assertThat(
            read(
                "id,text\na,Tea, milk\nb\nc,\"Tea\" time\nd,\"Two\nlines\"\n,5\" disk\ne,\"Never closed\nf,Tea\n"))
        .satisfiesExactly(
            entry -> assertThat(entry).startsWith("stdin:2: 3 cells, where the header has 2."),
            entry -> assertThat(entry).startsWith("stdin:3: 1 cell, where the header has 2."),
            entry -> assertThat(entry).startsWith("stdin:4: a quoted cell"),
            entry -> assertThat(entry).isEqualTo("d = Two\nlines"),
            entry -> assertThat(entry).isEqualTo("stdin:7 = 5\" disk"),
            entry ->
                assertThat(entry)
                    .startsWith("stdin:8: a quoted cell")
                    .endsWith("The row runs to line 9."));
  }

  @Test
  void aSingleColumnMayHoldAnyDelimiter() throws IOException {
    assertThat(read("text\nTea, milk; sugar\n\"Two\nlines\"\n"))
        .containsExactly("stdin:2 = Tea, milk; sugar", "stdin:3 = Two\nlines");
  }

  @Test
  void quotesThatWouldJoinRowsOfTsvAreNamedWithTheirOption() throws IOException {
    String file = "id\ttext\n1\t\"Great kettle\n2\tA screen of 15\"\n";

    assertThat(read(file)).singleElement().asString().contains("--no-quotes", "runs to line 3");
    assertThat(read(file.getBytes(UTF_8), new CsvLayout(null, null, false)))
        .containsExactly("1 = \"Great kettle", "2 = A screen of 15\"");
  }

  @Test
  void aCellThatSaysTextIsNoHeader() throws IOException {
    assertThat(read("id,title,type\n1,Heat pumps,text\n")).containsExactly("1 = Heat pumps");
  }

  @Provide
  Arbitrary<String> cell() {
    return Arbitraries.of("a", " ", "é", "😀", "\"", ",", ";", "\t", "|", "\n", "\r", "\r\n")
        .list()
        .ofMaxSize(12)
        .map(list -> String.join("", list));
  }

  @Property(tries = 400, seed = "1")
  void whatIsWrittenAsCsvIsReadBack(
      @ForAll @Size(min = 1, max = 5) List<@From("cell") String> texts,
      @ForAll @IntRange(max = 3) int sign)
      throws IOException {
    CSVFormat format = CSVFormat.RFC4180.builder().setDelimiter(",;\t|".charAt(sign)).get();
    StringBuilder file = new StringBuilder();
    format.printRecord(file, "text", "id", 3, 4, 5, 6, 7, 8);
    for (String text : texts) {
      format.printRecord(file, text, "x", 3, 4, 5, 6, 7, 8);
    }

    assertThat(read(file.toString())).isEqualTo(texts.stream().map(text -> "x = " + text).toList());
  }

  @Property(tries = 500, seed = "2")
  void anyFileGivesDocumentsOrOneLineFaults(
      @ForAll("cell") String before, @ForAll("cell") String after) throws IOException {
    assertThat(read(before + "text" + after))
        .allMatch(entry -> entry.matches("(?s)stdin:\\d+ = .*|stdin(:\\d+)?: [^\\n]+"));
  }

  private static List<String> read(String file) throws IOException {
    return read(file.getBytes(UTF_8), CsvLayout.AUTO);
  }

  private static List<String> read(byte[] file, CsvLayout layout) throws IOException {
    return Entries.piped(
        file, new InputSettings(InputFormat.CSV, FieldPaths.DEFAULT, UTF_8, 1000, layout));
  }
}
