package io.promptrank.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.promptrank.KeyphraseExtractor;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.avro.EventAvro;
import io.promptrank.record.avro.Frames;
import io.promptrank.record.avro.Framing;
import io.promptrank.record.event.Event;
import io.promptrank.record.event.EventJson;
import io.promptrank.record.event.OffsetUnit;
import io.promptrank.record.event.OutputSettings;
import io.promptrank.record.input.InputSettings;
import io.promptrank.record.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.SchemaValidatorBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.message.BinaryMessageDecoder;
import org.apache.avro.message.BinaryMessageEncoder;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the code to the files in schemas/. */
class SchemasTest {
  private static final String DOCUMENT =
      """
      {"id": "a-17", "title": "Heat pumps", "text": "A heat pump moves warmth indoors.",
       "options": {"top_k": 200, "min_score": 0.0, "min_words": 1, "max_words": 3, "stop_phrases": ["warmth"],
         "boost_phrases": ["heat pump"], "vocabulary": ["heat pump"], "language": "en", "markup": "plain"}}
      """;

  private static JsonNode event;

  @BeforeAll
  static void extract() throws IOException {

    OutputSettings output =
        new OutputSettings(OffsetUnit.UTF16, List.of("title", "options.top_k", "absent"), null);
    try (KeyphraseExtractor extractor =
        KeyphraseExtractor.builder()
            .model("none")
            .taxonomy(Path.of("src/test/resources/taxonomy/tags.csv"))
            .build()) {
      event =
          EventJson.tree(
              Records.event(
                  DOCUMENT,
                  output,
                  new Event.Source("documents", 3, 41, 1798200000000L),
                  extractor::extract));
    }
  }

  @Test
  void anEventFitsItsJsonSchemaAndHasEveryFieldOfItsAvroSchema() throws IOException {
    assertThat(faults("event", event)).isEmpty();
    assertThat(faults("event", Json.parseObject(event.toString()).putNull("source"))).isEmpty();
    assertThat(faults("event", Json.parseObject(event.toString().replace("\"start\"", "\"from\""))))
        .isNotEmpty();
    assertThat(names(Json.parse(event.toString()))).isEqualTo(names(avro("event")));
  }

  @Test
  void avrosOwnReaderGetsTheSameEventWithMetadataAsStrings() throws IOException {
    byte[] bytes = EventAvro.forTopic("out", Framing.SINGLE_OBJECT, new Frames()).write(event);
    ObjectNode read =
        Json.parseObject(
            new BinaryMessageDecoder<GenericRecord>(GenericData.get(), avro("event"))
                .decode(bytes)
                .toString());
    ObjectNode written = Json.parseObject(event.toString());

    assertThat(read.remove("metadata"))
        .isEqualTo(Json.parse("{\"title\": \"Heat pumps\", \"options.top_k\": \"200\"}"));
    assertThat(written.remove("metadata"))
        .hasToString("{\"title\":\"Heat pumps\",\"options.top_k\":200,\"absent\":null}");
    assertThat(read).isEqualTo(written);
  }

  @Test
  void theAvroSchemasKeepTheFingerprintsThatStoredRecordsName() throws IOException {
    assertThat(SchemaNormalization.parsingFingerprint64(avro("event-1")))
        .isEqualTo(0x710CB526531FE76AL);
    assertThat(SchemaNormalization.parsingFingerprint64(avro("event")))
        .isEqualTo(0x99BF03EF32FAB076L);
    assertThat(SchemaNormalization.parsingFingerprint64(avro("document")))
        .isEqualTo(0x6C9528EB887230D8L);
  }

  @Test
  void aDocumentWithEveryFieldIsTheSameInJsonAndAvro() throws IOException {
    Schema schema = avro("document");
    JsonNode json = Json.parse(DOCUMENT);
    byte[] bytes =
        new BinaryMessageEncoder<>(GenericData.get(), schema)
            .encode(datum(schema, new JsonMapper().readValue(DOCUMENT, Object.class)))
            .array();
    Decoded fromAvro = Records.decode(InputSettings.DEFAULT, bytes);

    assertThat(faults("document", json)).isEmpty();
    assertThat(names(json)).isEqualTo(names(schema));
    assertThat(fromAvro.warnings()).isEmpty();
    assertThat(fromAvro.document())
        .isEqualTo(Records.decode(InputSettings.DEFAULT, DOCUMENT.getBytes(UTF_8)).document());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'id': 1}",
        "{'text': 1}",
        "{'text': '', 'options': {'top_k': 201}}",
        "{'text': '', 'options': {'min_words': 0}}",
        "{'text': '', 'options': {'markup': 'tex'}}"
      })
  void theCodeAndTheJsonSchemaRefuseTheSameDocuments(String quoted) throws IOException {
    String json = quoted.replace('\'', '"');

    assertThat(faults("document", Json.parse(json))).isNotEmpty();
    assertThatThrownBy(() -> Records.decode(InputSettings.DEFAULT, json.getBytes(UTF_8)))
        .isInstanceOf(InvalidDocumentException.class);
  }

  private static Object datum(Schema schema, Object value) {
    if (!(value instanceof Map<?, ?> fields)) {
      return value;
    }
    GenericRecord record = new GenericData.Record(schema);
    schema
        .getFields()
        .forEach(
            field ->
                record.put(
                    field.pos(),
                    datum(field.schema().getTypes().get(1), fields.get(field.name()))));
    return record;
  }

  /** The names of all fields, depth first. */
  private static List<String> names(Schema schema) {
    return switch (schema.getType()) {
      case RECORD ->
          schema.getFields().stream()
              .flatMap(
                  field -> Stream.concat(Stream.of(field.name()), names(field.schema()).stream()))
              .toList();
      case ARRAY -> names(schema.getElementType());
      case UNION -> names(schema.getTypes().get(1));
      default -> List.of();
    };
  }

  private static List<String> names(JsonNode json) {
    return json.isArray()
        ? names(json.path(0))
        : json.propertyStream()
            .flatMap(
                field ->
                    Stream.concat(
                        Stream.of(field.getKey()),
                        field.getKey().equals("metadata")
                            ? Stream.of()
                            : names(field.getValue()).stream()))
            .toList();
  }

  private static Schema avro(String name) throws IOException {
    return new Schema.Parser().parse(Path.of("schemas", name + ".avsc").toFile());
  }

  private static List<?> faults(String name, JsonNode json) throws IOException {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
        .getSchema(Files.readString(Path.of("schemas", name + ".schema.json")))
        .validate(json);
  }

  @Test
  void readersOfEitherVersionOfTheEventReadTheOther() throws IOException {
    assertThatCode(
            () ->
                new SchemaValidatorBuilder()
                    .mutualReadStrategy()
                    .validateAll()
                    .validate(avro("event"), List.of(avro("event-1"))))
        .doesNotThrowAnyException();
  }
}
