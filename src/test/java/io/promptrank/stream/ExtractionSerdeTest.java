package io.promptrank.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.promptrank.document.Extraction;
import io.promptrank.document.Keyphrase;
import io.promptrank.document.Occurrence;
import io.promptrank.document.Warning;
import java.util.List;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.Test;

class ExtractionSerdeTest {
  private static final Extraction FOUND =
      new Extraction(
          List.of(new Keyphrase("Cafés", "café", 0.1 + 0.2, 2, List.of(new Occurrence("t", 3, 8)))),
          "en",
          List.of(Warning.TRUNCATED),
          new Extraction.Provenance("none", "default-1", "9f2c41d7"));
  private static final String JSON =
      """
      {"keyphrases":[{"text":"Cafés","key":"café","group":"","kind":"term","aliases":[],\
      "score":0.30000000000000004,"count":2,\
      "occurrences":[{"field":"t","start":3,"end":8}]}],"concepts":[],"language":"en","warnings":["truncated"],\
      "offset_unit":"utf16","extractor":{"model":"none","ranking":"default-1","settings":"9f2c41d7"}}\
      """;

  private final ExtractionSerde serde = new ExtractionSerde();

  @Test
  void writesAndReadsTheFieldsOfAnEvent() {
    assertThat(serde.serializer().serialize("tags", FOUND)).asString(UTF_8).isEqualTo(JSON);
    assertThat(read(JSON)).isEqualTo(FOUND);
  }

  @Test
  void aTombstoneStaysOne() {
    assertThat(serde.serializer().serialize("tags", null)).isNull();
    assertThat(serde.deserializer().deserialize("tags", null)).isNull();
  }

  @Test
  void passesOverWhatALaterReleaseAdds() {
    assertThat(
            read(JSON.replace("\"warnings\":[", "\"id\":\"a\",\"mood\":1,\"warnings\":[\"new\",")))
        .isEqualTo(FOUND);
  }

  @Test
  void refusesOffsetsThatItWouldMisread() {
    assertThatThrownBy(() -> read(JSON.replace("utf16", "code-point")))
        .isInstanceOf(SerializationException.class)
        .hasMessageContaining("--offset-unit utf16");
  }

  @Test
  void refusesOtherJson() {
    assertThatThrownBy(() -> read("{\"text\": \"Tea\"}"))
        .isInstanceOf(SerializationException.class)
        .hasMessageContainingAll("\"tags\"", "\"keyphrases\" is missing");
  }

  private Extraction read(String json) {
    return serde.deserializer().deserialize("tags", json.getBytes(UTF_8));
  }
}
