package io.promptrank.record.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.NullNode;
import io.promptrank.document.Extraction;
import io.promptrank.document.Keyphrase;
import io.promptrank.document.Occurrence;
import io.promptrank.document.Warning;
import io.promptrank.record.Records;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventJsonTest {
  private static final String JSON =
      """
      {"id":"a-17","keyphrases":[{"text":"Cafés","key":"café","group":"","kind":"term","aliases":[],\
      "score":-0.5,"count":1,\
      "occurrences":[{"field":"text","start":2,"end":7}]}],"concepts":[],"language":"en",\
      "warnings":["unknown_option","truncated"],"offset_unit":"code-point","metadata":{},\
      "extractor":{"model":"t5@a9723ea","ranking":"paper","settings":"9f2c41d7"},\
      "source":{"topic":"documents","partition":0,"offset":41,"timestamp":1798200000000}}\
      """;

  private final String input =
      "{\"id\": \"a-17\", \"text\": \"😀 Cafés\", \"options\": {\"x\": 1}}";
  private final Extraction found =
      new Extraction(
          List.of(new Keyphrase("Cafés", "café", -0.5, 1, List.of(new Occurrence("text", 3, 8)))),
          "en",
          List.of(Warning.TRUNCATED),
          new Extraction.Provenance("t5@a9723ea", "paper", "9f2c41d7"));
  private final Event event =
      Records.event(
          input,
          OutputSettings.DEFAULT,
          new Event.Source("documents", 0, 41, 1798200000000L),
          document -> found);

  @Test
  void writesEveryFieldOnOneLine() {
    assertThat(EventJson.tree(event).toString()).isEqualTo(JSON);
  }

  @Test
  void keepsUtf16OffsetsOnRequestAndHasNoSourceOutsideKafka() {
    Event local =
        Records.event(
            input, new OutputSettings(OffsetUnit.UTF16, List.of(), null), null, document -> found);

    assertThat(EventJson.tree(local).toString())
        .contains("\"start\":3,\"end\":8", "\"offset_unit\":\"utf16\"", "\"source\":null");
    assertThat(EventJson.read(EventJson.tree(local))).isEqualTo(local);
  }

  @Test
  void readsPastFieldsOfALaterRelease() {
    String later = JSON.replace("\"count\"", "\"colour\":\"red\",\"count\"");

    assertThat(Records.event(later.getBytes(UTF_8))).isEqualTo(event);
  }

  @ParameterizedTest
  @CsvSource({"id, 5", "score, '\"NaN\"'", "offset_unit, 1", "key, null"})
  void namesAFieldOfTheWrongType(String field, String value) {
    String name = '"' + field + '"';
    String wrong = JSON.replaceFirst(name + ":[^,]+", name + ":" + value);

    assertThatThrownBy(() -> Records.event(wrong.getBytes(UTF_8)))
        .hasMessage("not a keyphrase event: " + name + " is missing or wrong.");
  }

  @Test
  void refusesARowWhoseEventIsNull() {
    assertThatThrownBy(() -> EventJson.read(NullNode.getInstance()))
        .hasMessageStartingWith("not a keyphrase event");
  }

  @Test
  void refusesJsonThatIsNoEvent() {
    assertThatThrownBy(() -> Records.event("{\"id\": \"a\"}".getBytes(UTF_8)))
        .hasMessage("not a keyphrase event: \"keyphrases\" is missing or wrong.");
  }
}
