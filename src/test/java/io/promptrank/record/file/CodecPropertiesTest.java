package io.promptrank.record.file;

import static io.promptrank.record.input.InputSettings.DEFAULT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.document.Document;
import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Keyphrase;
import io.promptrank.document.Occurrence;
import io.promptrank.record.Decoded;
import io.promptrank.record.Records;
import io.promptrank.record.event.OffsetUnit;
import java.io.IOException;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class CodecPropertiesTest {
  enum Layout {
    LINES,
    INDENTED_OBJECTS,
    ARRAY,
    INDENTED_ARRAY
  }

  @Provide
  Arbitrary<String> text() {
    return joined("a", " ", "é", "語", "😀", "𝔸", "\"", "\\", "{", "}", "[", "]", ",", "\n", "\r");
  }

  @Provide
  Arbitrary<String> nearlyJson() {
    return joined(
        "{\"text\":",
        "\"options\":",
        "{\"top_k\":",
        "\"a\"",
        "1e999",
        "-1",
        "null",
        "{",
        "}",
        "[",
        "]",
        ",",
        "\"",
        "\\",
        "\n");
  }

  @Provide
  Arbitrary<String> lineEnd() {
    return Arbitraries.of("\n", "\r\n", "\r");
  }

  @Property(tries = 200, seed = "1")
  void everyLayoutGivesTheSameDocuments(
      @ForAll @Size(min = 1, max = 5) List<@From("text") String> texts,
      @ForAll Layout layout,
      @ForAll("lineEnd") String end)
      throws IOException {
    ArrayNode rows = JsonNodeFactory.instance.arrayNode();
    texts.forEach(text -> rows.add(row(text)));
    String file =
        switch (layout) {
          case LINES -> String.join("\n", rows.valueStream().map(Object::toString).toList());
          case INDENTED_OBJECTS ->
              String.join("\n", rows.valueStream().map(row -> row.toPrettyString()).toList());
          case ARRAY -> rows.toString();
          case INDENTED_ARRAY -> rows.toPrettyString();
        };

    assertThat(Entries.piped(file.replaceAll("\\R", end).getBytes(UTF_8), DEFAULT))
        .isEqualTo(texts.stream().map(text -> "x = " + text).toList());
  }

  @Property(tries = 200, seed = "2")
  void aLineThatIsCutShortLeavesItsNeighboursAlone(
      @ForAll("text") String text,
      @ForAll @IntRange(max = 200) int cut,
      @ForAll("lineEnd") String end)
      throws IOException {
    String line = row(text).toString();
    String broken = line.substring(0, 1 + cut % (line.length() - 1));

    assertThat(Entries.piped(String.join(end, line, broken, line).getBytes(UTF_8), DEFAULT))
        .satisfiesExactly(
            entry -> assertThat(entry).isEqualTo("x = " + text),
            entry -> assertThat(entry).startsWith("stdin:2: not valid JSON"),
            entry -> assertThat(entry).isEqualTo("x = " + text));
  }

  @Property(tries = 500, seed = "3")
  void aRecordIsADocumentOrAFaultWithACode(@ForAll("nearlyJson") String value) {
    try {
      Decoded decoded = Records.decode(DEFAULT, value.getBytes(UTF_8));
      assertThat(decoded.document().fields()).hasSize(1);
    } catch (InvalidDocumentException e) {
      assertThat(e.code()).isIn("malformed", "missing_text", "invalid_option");
      assertThat(e.getMessage()).hasLineCount(1);
    }
  }

  @Property(tries = 300, seed = "4")
  void theLastLineIsReadWhateverTheLineBeforeItHolds(@ForAll("nearlyJson") String noise)
      throws IOException {
    String file = String.join("\n", row("first").toString(), noise, row("last").toString());

    assertThat(Entries.piped(file.getBytes(UTF_8), DEFAULT))
        .startsWith("x = first")
        .endsWith("x = last");
  }

  @Property(tries = 200, seed = "5")
  void codePointOffsetsCutOutTheSamePhrase(
      @ForAll("text") String before, @ForAll("text") String phrase, @ForAll("text") String after) {
    String text = before + phrase + after;
    Occurrence utf16 = new Occurrence("text", before.length(), before.length() + phrase.length());

    Occurrence at =
        OffsetUnit.CODE_POINT
            .convert(
                new Extraction(
                    List.of(new Keyphrase(phrase, phrase, 0, 1, List.of(utf16))),
                    "en",
                    List.of(),
                    new Extraction.Provenance("", "", "")),
                Document.of("😀 Title", text))
            .keyphrases()
            .get(0)
            .occurrences()
            .get(0);

    assertThat(new String(text.codePoints().toArray(), at.start(), at.end() - at.start()))
        .isEqualTo(phrase);
    assertThat(at.start()).isEqualTo(before.codePoints().count());
  }

  private static ObjectNode row(String text) {
    return JsonNodeFactory.instance.objectNode().put("id", "x").put("text", text);
  }

  private static Arbitrary<String> joined(String... pieces) {
    return Arbitraries.of(pieces).list().ofMaxSize(20).map(list -> String.join("", list));
  }
}
