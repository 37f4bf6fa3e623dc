package io.promptrank.stream;

import static io.promptrank.record.avro.AvroBytes.bare;
import static io.promptrank.record.avro.AvroBytes.prefixed;
import static io.promptrank.record.avro.AvroBytes.quoted;
import static io.promptrank.record.avro.AvroBytes.schema;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.promptrank.KeyphraseExtractor;
import io.promptrank.kafka.client.Position;
import io.promptrank.kafka.client.TopicRecord;
import io.promptrank.kafka.deadletter.RetryReader;
import io.promptrank.record.RecordFormats;
import io.promptrank.record.RecordProcessor;
import io.promptrank.record.Records;
import io.promptrank.record.avro.EventAvro;
import io.promptrank.record.avro.Frames;
import io.promptrank.record.avro.Framing;
import io.promptrank.record.avro.RegistryStub;
import io.promptrank.record.event.Event;
import io.promptrank.record.event.EventReader;
import io.promptrank.record.event.OffsetUnit;
import io.promptrank.record.event.OutputSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.apache.avro.Schema;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;

class DeliveriesTest {
  private static final JsonMapper JSON = new JsonMapper();
  private static final OutputSettings ENRICHED =
      new OutputSettings(OffsetUnit.CODE_POINT, List.of(), "promptrank");
  private static final Schema KEY =
      schema("{'type': 'record', 'name': 'Key', 'fields': [{'name': 'id', 'type': 'long'}]}");
  private static final Schema ROW =
      schema(
          "{'type': 'record', 'name': 'Row', 'fields': [{'name': 'body', 'type': ['null', 'string']}, {'name': 'rows', 'type': {'type': 'array', 'items': 'Row'}}]}");

  private static KeyphraseExtractor extractor;
  private static RegistryStub registry;
  private static Frames frames;

  @BeforeContainer
  static void start() throws IOException {
    extractor = KeyphraseExtractor.builder().model("none").build();
    registry = new RegistryStub();
    registry.add("key", "AVRO", KEY.toString());
    registry.add("value", "AVRO", ROW.toString());
    frames = registry.frames();
  }

  @AfterContainer
  static void stop() {
    extractor.close();
    registry.close();
  }

  /** Debezium wrote these for PostgreSQL: see changes/README.md among the tests' resources. */
  @Example
  void editsAndDeletesFollowInEveryShapeOfChangeEvent() throws IOException {
    for (String shape : List.of("enveloped", "bare")) {
      assertThat(changes(shape, OutputSettings.DEFAULT).map(DeliveriesTest::describe))
          .containsExactly(
              "Extracted 1",
              "Extracted 2",
              "Extracted 1",
              "Skipped",
              "Tombstone 1",
              "Tombstone 1",
              "Skipped");
    }
    assertThat(changes("flattened", OutputSettings.DEFAULT).map(DeliveriesTest::describe))
        .containsExactly(
            "Extracted 1", "Extracted 2", "Extracted 1", "Skipped", "Tombstone 1", "Tombstone 1");
  }

  @Example
  void anEnrichedRowLeavesItsEnvelopeAndAnUnchangedTextLeavesTheKeyphrasesAlone()
      throws IOException {
    List<Delivery> outcomes = changes("enveloped", ENRICHED).toList();
    JsonNode created = JSON.readTree(written(outcomes.get(1)).value());

    assertThat(created.properties())
        .extracting(Map.Entry::getKey)
        .containsExactly("id", "title", "body", "section", "promptrank");
    assertThat(created.at("/promptrank/keyphrases").findValuesAsText("key"))
        .contains("night train");
    assertThat(written(outcomes.get(3)).value())
        .asString(UTF_8)
        .isEqualTo(quoted("{'id':2,'title':'Night trains','section':'europe'}"));
  }

  @Example
  void readsWhatConnectsJsonConverterWrites() {
    var row =
        SchemaBuilder.struct()
            .field("id", SchemaBuilder.INT64_SCHEMA)
            .field("body", SchemaBuilder.STRING_SCHEMA)
            .build();
    try (JsonConverter converter = new JsonConverter()) {
      converter.configure(Map.of(), false);
      byte[] key = converter.fromConnectData("t", SchemaBuilder.STRING_SCHEMA, "k");

      assertThat(
              Stream.of(
                      converter.fromConnectData(
                          "t", row, new Struct(row).put("id", 7L).put("body", "Heat pumps")),
                      converter.fromConnectData("t", SchemaBuilder.STRING_SCHEMA, "Heat pumps"),
                      converter.fromConnectData("t", null, Map.of("body", "Heat pumps")),
                      converter.fromConnectData("t", SchemaBuilder.OPTIONAL_STRING_SCHEMA, null))
                  .map(value -> describe(byId().of(input(key, value)))))
          .containsExactly("Extracted 7", "Extracted k", "Extracted k", "Tombstone k");
    }
  }

  @Example
  void anAvroKeyGivesTheIdAndItsHeaderDoesNotOutliveIt() throws IOException {
    Header named = new RecordHeader(Frames.KEY_HEADER, prefixed(1, new byte[0]));
    Delivery byHeader = byId().of(input(bare(KEY, "{'id': 42}"), null, named));

    assertThat(describe(byId().of(input(prefixed(1, bare(KEY, "{'id': 42}")), null))))
        .isEqualTo("Tombstone 42");
    assertThat(describe(byHeader)).isEqualTo("Tombstone 42");
    assertThat(written(byHeader).headers()).isEmpty();
  }

  @Example
  void anIdThatIsToBeAKeyIsNeverGuessed() {
    byte[] key = bytes("{'article_no': 7}");

    assertThat(describe(byId().of(input(key, null)))).isEqualTo("Refused missing_id");
    assertThat(describe(byId().of(input(key, bytes("{'body': 'Tea'}")))))
        .isEqualTo("Refused missing_id");
    assertThat(
            describe(byId().of(input(key, bytes("{'op': 'd', 'before': {'id': 0, 'body': ''}}")))))
        .isEqualTo("Refused missing_id");
    assertThat(
            describe(
                byId().of(input(key, bytes("{'op': 'd', 'before': {'id': 5, 'body': 'Tea'}}")))))
        .isEqualTo("Tombstone 5");
    assertThat(describe(byId().of(input(new byte[] {0, 7}, null)))).isEqualTo("Refused missing_id");
    assertThat(written(outcomes(OutputSettings.DEFAULT, null, false).of(input(key, null))).key())
        .isEqualTo(key);
  }

  @Example
  void withoutAnIdTheKeyIsOneIfItIsTextAndElseThePosition() {
    assertThat(
            Stream.of(
                    bytes("café-17"),
                    bytes("{Draft}"),
                    null,
                    new byte[0],
                    new byte[] {0, 0, 0, 42},
                    new byte[] {(byte) 0xFF, 'a'})
                .map(
                    key ->
                        Records.event(
                                written(
                                        outcomes(OutputSettings.DEFAULT, null, false)
                                            .of(input(key, bytes("Tea"))))
                                    .value())
                            .id()))
        .containsExactly("café-17", "{Draft}", "in-3-41", "in-3-41", "in-3-41", "in-3-41");
  }

  @Example
  void eachFramingOfAnEventReadsBackWithoutTheInputsSchemaHeader() throws IOException {
    TopicRecord input =
        input(
            null,
            bare(ROW, "{'body': {'string': 'Heat pumps'}, 'rows': []}"),
            new RecordHeader(Frames.VALUE_HEADER, prefixed(2, new byte[0])));
    Event expected = Records.event(written(byId().of(input)).value());
    for (Framing framing : Framing.values()) {
      var record =
          written(
              outcomes(OutputSettings.DEFAULT, EventAvro.forTopic("out", framing, frames), true)
                  .of(input));
      Header header = record.headers().lastHeader(Frames.VALUE_HEADER);

      assertThat(record.headers()).hasSize(framing == Framing.HEADER ? 1 : 0);
      assertThat(
              new EventReader(frames, "")
                  .read(record.value(), header == null ? null : header.value())
                  .event())
          .isEqualTo(expected);
    }
  }

  @Provide
  Arbitrary<byte[]> anyBytes() {
    Arbitrary<byte[]> pieces =
        Arbitraries.of(
                "{'body':",
                "{'op':'d','before':",
                "{'op':'u','after':",
                "{'schema':null,'payload':",
                "'id':",
                "'options':",
                "'Tea <p>'",
                "'\\ud800'",
                "'{'",
                "1e9999999999",
                "null",
                "7",
                "{",
                "}",
                "[",
                "]",
                ",",
                "\uFEFF",
                "\0",
                "\2")
            .map(DeliveriesTest::bytes);
    Arbitrary<byte[]> openings =
        Arbitraries.of(
            new byte[0],
            prefixed(1, new byte[0]),
            prefixed(2, new byte[0]),
            new byte[] {(byte) 0xC3, 1},
            new byte[] {-1, -2},
            bytes("{'body':"));
    Arbitrary<byte[]> noise = Arbitraries.bytes().array(byte[].class).ofMaxSize(12);
    return openings.flatMap(
        opening ->
            Arbitraries.frequencyOf(Tuple.of(6, pieces), Tuple.of(1, noise))
                .list()
                .ofMaxSize(8)
                .map(
                    rest -> {
                      ByteArrayOutputStream all = new ByteArrayOutputStream();
                      all.writeBytes(opening);
                      rest.forEach(all::writeBytes);
                      return all.toByteArray();
                    }));
  }

  @Property(tries = 3000, seed = "1")
  void anyBytesHaveAnOutcome(
      @ForAll("anyBytes") byte[] key, @ForAll("anyBytes") byte[] value, @ForAll boolean enriched) {
    Delivery outcome =
        outcomes(enriched ? ENRICHED : OutputSettings.DEFAULT, null, enriched)
            .of(input(key, value));

    if (outcome instanceof Delivery.Refused refused) {
      assertThat(refused.record().value()).isEqualTo(value);
      assertThat(refused.fault().getMessage()).hasLineCount(1);
    } else if (outcome instanceof Delivery.Extracted extracted) {
      assertThat(Records.event(extracted.record().value()).source().offset()).isEqualTo(41);
    } else {
      assertThat(outcome).isInstanceOf(Delivery.Tombstone.class);
    }
  }

  private static Stream<Delivery> changes(String shape, OutputSettings output) throws IOException {
    Deliveries outcomes = outcomes(output, null, true);
    return Files.readAllLines(Path.of("src/test/resources/changes", shape + ".tsv")).stream()
        .map(
            line ->
                Arrays.stream(line.split("\t", -1))
                    .map(part -> part.isEmpty() ? null : part.getBytes(UTF_8))
                    .toList())
        .map(parts -> outcomes.of(input(parts.get(0), parts.get(1))));
  }

  private static Deliveries byId() {
    return outcomes(OutputSettings.DEFAULT, null, true);
  }

  private static Deliveries outcomes(OutputSettings output, EventAvro avro, boolean keyedById) {
    var formats = new RecordFormats(Records.fields("id", "body"), frames, output, avro, keyedById);
    return new Deliveries(
        new RecordProcessor(formats, extractor::extract),
        StreamSettings.of("in", new Sink("out", 1 << 20), new Sink("dlq", 1 << 20)),
        new RetryReader("in"));
  }

  private static TopicRecord input(byte[] key, byte[] value, Header... headers) {
    return new TopicRecord(new Position("in", 3, 41), 1000, key, value, List.of(headers));
  }

  private static org.apache.kafka.streams.processor.api.Record<byte[], byte[]> written(
      Delivery outcome) {
    return ((Delivery.Written) outcome).record();
  }

  private static String describe(Delivery outcome) {
    String kind = outcome.getClass().getSimpleName();
    if (outcome instanceof Delivery.Refused refused) {
      return kind + " " + refused.fault().code();
    }
    return outcome instanceof Delivery.Written
        ? kind + " " + new String(written(outcome).key(), UTF_8)
        : kind;
  }

  private static byte[] bytes(String text) {
    return quoted(text).getBytes(UTF_8);
  }
}
