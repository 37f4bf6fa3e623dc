package io.promptrank.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.promptrank.document.Document;
import io.promptrank.document.Document.Field;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Options;
import io.promptrank.document.Warning;
import io.promptrank.record.input.InputSettings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentDecoderTest {

  @Test
  void readsIdTitleTextAndOptions() {
    Decoded decoded =
        decode(
            """
            {"id": "a-17", "text": "It moves warmth.", "title": "Heat pumps",
             "options": {"top_k": 5, "min_score": -2.5, "min_words": 2, "max_words": 3.0}}
            """);

    Options options = Options.NONE.withTopK(5).withMinScore(-2.5).withMinWords(2).withMaxWords(3);
    assertThat(decoded.id()).isEqualTo("a-17");
    assertThat(decoded.document())
        .isEqualTo(Document.of("Heat pumps", "It moves warmth.").with(options));
    assertThat(decoded.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "17, 17",
    "12345678901234567890123, 12345678901234567890123",
    "null, key",
    "\"\", key"
  })
  void anIdIsAStringOrElseTheFallback(String json, String id) {
    assertThat(decode("{\"id\": " + json + ", \"text\": \"\"}").id()).isEqualTo(id);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Heat pumps", "[Update] Prices", "[1] Smith", "{Draft} Plan", "42", ""})
  void takesProseAsTextEvenIfItOpensWithABracket(String prose) {
    assertThat(decode(prose).document()).isEqualTo(Document.of(prose));
  }

  @Test
  void dropsAByteOrderMark() {
    assertThat(decode("\uFEFF{\"text\": \"Tea\"}").document()).isEqualTo(Document.of("Tea"));
  }

  @Test
  void aTitleAloneIsADocument() {
    assertThat(decode("{\"title\": 1984}").document().fields())
        .containsExactly(new Field("title", "1984", true));
  }

  @Test
  void followsDottedPathsAndNamesWithDots() {
    InputSettings nested = Records.fields("after.no", "after.body", "after.x.y", "after.absent");
    String json = "{\"after\": {\"no\": 7, \"x.y\": \"Milk\", \"body\": \"Tea\"}}";

    Decoded decoded = Records.decode(nested, json.getBytes(UTF_8));

    assertThat(decoded.id()).isEqualTo("7");
    assertThat(decoded.document().fields())
        .containsExactly(
            new Field("after.body", "Tea", false), new Field("after.x.y", "Milk", false));
  }

  @Test
  void warnsOfAnUnknownOptionAndKeepsTheOthers() {
    Decoded decoded = decode("{\"text\": \"\", \"options\": {\"colour\": 1, \"top_k\": 3}}");

    assertThat(decoded.warnings()).containsExactly(Warning.UNKNOWN_OPTION);
    assertThat(decoded.document().options().topK()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {"headline": "secret", "a": {"b": ""}}           | missing_text   | Its text fields are: headline, a.b.
          {"parts": [{"body": "secret"}], "tags": ["a"]}   | missing_text   | are: parts.0.body, tags.0.
          {"text": ["secret"]}                             | malformed      | field "text" is an array
          {"text": "secret", "id": {}}                     | malformed      | field "id" is an object
          [{"text": "secret"}]                             | malformed      | but found an array
          {"text": secret}                                 | malformed      | not valid JSON, near column
          {"text": "secret"} {}                            | malformed      | not valid JSON, near column
          {"text": "secret",}                              | malformed      | a comma before a closing bracket
          {'text': 'secret'}                               | malformed      | single quotes
          {"text": "secret" /* note */}                    | malformed      | a comment
          {"text": "", "options": "secret"}                | invalid_option | options are a string
          {"text": "", "options": {"top_k": "secret"}}     | invalid_option | top_k is a string
          {"text": "", "options": {"top_k": 2.5}}          | invalid_option | not a whole number
          {"text": "", "options": {"top_k": 201}}          | invalid_option | must be 1 to 200
          """)
  void namesAFaultWithoutQuotingTheDocument(String json, String code, String message) {
    InvalidDocumentException fault = fault(json.getBytes(UTF_8));

    assertThat(fault.code()).isEqualTo(code);
    assertThat(fault).hasMessageContaining(message).hasMessageNotContaining("secret").hasNoCause();
  }

  @Test
  void refusesAnotherEncodingAndNamesTheOption() {
    assertThat(fault("café au lait".getBytes(ISO_8859_1)))
        .hasMessage("not valid UTF-8 text. Name its encoding with --charset.");
  }

  @Test
  void refusesBinaryData() {
    assertThat(fault(new byte[] {0, 0, 0, 0, 7, 'T'})).hasMessageStartingWith("binary data");
  }

  @Test
  void allowsTwoHundredLevelsOfNestingAndNoMore() {
    String template = "{\"text\": \"Tea\", \"x\": %s%s}";

    assertThat(decode(template.formatted("[".repeat(199), "]".repeat(199))).document())
        .isEqualTo(Document.of("Tea"));
    assertThat(fault(template.formatted("[".repeat(200), "]".repeat(200)).getBytes(UTF_8)))
        .hasMessageContaining("limit of 200 levels");
  }

  @Test
  void refusesARecordOverTheLimit() {
    InvalidDocumentException fault = fault(new byte[16_777_217]);

    assertThat(fault.code()).isEqualTo("too_large");
    assertThat(fault).hasMessageContainingAll("16777217", "16777216", "--max-record-bytes");
  }

  @Test
  void refusesMoreValuesThanASmallHeapCouldHold() {
    String json = "{\"text\": \"Tea\", \"x\": [" + "{},".repeat(500_000) + "{}]}";

    assertThat(fault(json.getBytes(UTF_8))).hasMessageContaining("limit of 1000000");
  }

  @Test
  void findsAFieldInAnotherCaseOrInAnArrayButNotOneOfTwo() {
    byte[] parts = "{\"Parts\": [{\"BODY\": \"Tea\"}]}".getBytes(UTF_8);

    assertThat(Records.decode(Records.fields("id", "parts.0.body"), parts).document().fields())
        .containsExactly(new Field("parts.0.body", "Tea", false));
    assertThat(fault("{\"Text\": \"\", \"TEXT\": \"\"}".getBytes(UTF_8)))
        .hasMessageStartingWith("the fields Text, TEXT all pass for");
  }

  @Test
  void aNullTextIsEmptyAndOptionsMayBeAString() {
    assertThat(decode("{\"text\": null, \"options\": \"{\\\"top_k\\\": 3}\"}").document())
        .isEqualTo(Document.of("").with(Options.NONE.withTopK(3)));
  }

  @Test
  void warnsWhenOnlyTheTitleIsReadBesideOtherProse() {
    String template = "{\"title\": \"Tea\", \"body\": \"%s\"}";

    assertThat(decode(template.formatted("Tea is hot. ".repeat(9))).warnings())
        .containsExactly(Warning.TITLE_ONLY);
    assertThat(decode(template.formatted("short")).warnings()).isEmpty();
  }

  @Test
  void aRowWithColumnsNamedAsDebeziumsIsNoChangeEvent() {
    assertThat(decode("{\"text\": \"Tea\", \"op\": \"d\", \"after\": \"lunch\"}").document())
        .isEqualTo(Document.of("Tea"));
  }

  @Test
  void aNumberOrATruthInAnOptionMayBeAString() {
    String options =
        "{'top_k': '3', 'min_score': ' -1e-2', 'max_words': '2.0', 'cleaning': 'False'}";

    assertThat(
            decode(("{'text': '', 'options': " + options + "}").replace('\'', '"'))
                .document()
                .options())
        .isEqualTo(
            Options.NONE.withTopK(3).withMinScore(-0.01).withMaxWords(2).withCleaning(false));
  }

  private Decoded decode(String value) {
    return Records.decode(InputSettings.DEFAULT, value.getBytes(UTF_8));
  }

  private InvalidDocumentException fault(byte[] value) {
    return catchThrowableOfType(
        InvalidDocumentException.class, () -> Records.decode(InputSettings.DEFAULT, value));
  }
}
