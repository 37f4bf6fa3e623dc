package io.promptrank.stream;

import static io.promptrank.record.avro.AvroBytes.bare;
import static io.promptrank.record.avro.AvroBytes.prefixed;
import static io.promptrank.record.avro.AvroBytes.quoted;
import static io.promptrank.record.avro.AvroBytes.schema;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.promptrank.KeyphraseExtractor;
import io.promptrank.document.Keyphrase;
import io.promptrank.kafka.client.Position;
import io.promptrank.kafka.client.TopicRecord;
import io.promptrank.kafka.deadletter.DeadLetter;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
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

  private static final Schema RAW =
      schema("{'type': 'record', 'name': 'Raw', 'fields': [{'name': 'body', 'type': 'bytes'}]}");

  private static KeyphraseExtractor extractor;
  private static RegistryStub registry;
  private static Frames frames;

  @BeforeContainer
  static void start() throws IOException {
    extractor = KeyphraseExtractor.builder().model("none").build();
    registry = new RegistryStub();
    registry.add("key", "AVRO", KEY.toString());
    registry.add("value", "AVRO", ROW.toString());
    registry.add("raw", "AVRO", RAW.toString());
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

  @Example
  void recordsOfOtherSystemsGiveEventsAndTombstonesUnderOneKey() throws IOException {
    String both = "Extracted t-1, Extracted t-2";
    String oid = "69a56328c4e1b27d90f3a511";
    byte[] mongoKey = bytes("{'id': '{\\'$oid\\': \\'" + oid + "\\'}'}");
    byte[] maxwellKey = bytes("{'database':'support','table':'tickets','pk.id':7}");

    assertThat(onTopic("double-encoded.value", null, "id", "text", false))
        .isEqualTo("Extracted t-1");
    assertThat(onTopic("connect-string-payload.jsonl", null, "id", "text", false)).isEqualTo(both);
    assertThat(onTopic("kcat-J.jsonl", null, "payload.id", "payload.text", false)).isEqualTo(both);
    assertThat(onTopic("cloudevents.jsonl", null, "id", "text", false)).isEqualTo(both);
    assertThat(onTopic("nan.jsonl", null, "id", "text", false))
        .isEqualTo("Extracted r-1, Extracted r-2");
    assertThat(onTopic("fluent-bit.jsonl", bytes("k"), "id", "log.msg", false))
        .isEqualTo("Extracted k, Extracted k");
    for (String id : List.of("_id.$oid", "_id")) {
      assertThat(onTopic("debezium-mongo.jsonl", mongoKey, id, "text", true))
          .isEqualTo("Extracted %s, Skipped, Tombstone %s", oid, oid);
    }
    for (String text : List.of("text", "data.text")) {
      assertThat(onTopic("maxwell.jsonl", maxwellKey, "id", text, true))
          .isEqualTo("Extracted 7, Extracted 7, Tombstone 7");
      assertThat(onTopic("maxwell.jsonl", bytes("k"), "id", text, false))
          .isEqualTo("Extracted k, Extracted k, Tombstone k");
    }
    for (String text : List.of("text", "data.0.text")) {
      assertThat(onTopic("canal.jsonl", null, "id", text, false))
          .isEqualTo("Extracted 7, Extracted 8, Tombstone 7");
      assertThat(onTopic("canal.jsonl", bytes("k"), "id", text, false))
          .isEqualTo("Extracted 7, Extracted 8, Tombstone 7");
    }
  }

  @Example
  void badRowsShareADeadLetterWhoseReplayWritesOnlyThem() {
    byte[] value =
        canal(
            "{'id':'1','text':'Tea'},{'id':'2','body':'Milk'},{'id':'3','text':'Jam'},{'id':'4','body':'Ham'}");
    var first = (Delivery.Several) reading("id", false, "text").of(input(null, value));
    var letter = (Delivery.Refused) first.rows().get(2);

    assertThat(describe(first)).isEqualTo("Extracted 1, Extracted 3, Refused missing_text");
    assertThat(letter.record().value()).isEqualTo(value);
    assertThat(letter.fault()).hasMessageStartingWith("row 2 of 4, and 1 more: no field");

    List<Header> headers = new ArrayList<>(List.of(letter.record().headers().toArray()));
    headers.removeIf(DeadLetter::isBookkeeping);
    Stream.of("offset", "timestamp", "checked")
        .forEach(name -> headers.add(new RecordHeader("promptrank.retry." + name, bytes("41"))));
    Deliveries mended = reading("id", false, "text", "body");
    var retried =
        (Delivery.Retried)
            mended.of(new TopicRecord(new Position("retry", 3, 0), 0, null, value, headers));

    assertThat(describe(retried.outcome())).isEqualTo("Extracted 2, Extracted 4");
    assertThat(written(((Delivery.Several) retried.outcome()).rows().get(0)).headers()).isEmpty();
    assertThat(
            ((Delivery.Several) mended.of(input(null, value, headers.toArray(Header[]::new))))
                .rows())
        .hasSize(4);
  }

  @Example
  void rowsPastWhatTheHeapMayHoldAreLeftForAReplay() {
    byte[] value = canal(String.join(",", Collections.nCopies(40, "{'id':'1','body':'Tea'}")));
    var outcome =
        (Delivery.Several)
            byId().of(input(null, value, new RecordHeader("large", new byte[1_000_000])));

    assertThat(outcome.rows()).hasSize(35);
    assertThat(((Delivery.Refused) outcome.rows().get(34)).fault())
        .hasMessageContainingAll("row 35 of 40, and 5 more", "limit of 33554432 bytes");
  }

  @Example
  void aNewIdDeletesTheOldOneWhereIdsAreKeys() {
    byte[] update =
        bytes(
            "{'database':'d','table':'t','ts':1,'type':'update','data':{'id':7,'text':'Tea'},'old':{'id':6}}");

    assertThat(describe(reading("id", true, "text").of(input(bytes("k"), update))))
        .isEqualTo("Tombstone 6, Extracted 7");
    assertThat(describe(reading("id", false, "text").of(input(bytes("k"), update))))
        .isEqualTo("Extracted k");
  }

  @Example
  void avrosBytesAreTextInUtf8AndAreCarriedAsBase64() throws IOException {
    Deliveries carrying =
        outcomes(new OutputSettings(OffsetUnit.CODE_POINT, List.of("body"), null), null, true);
    Event event =
        Records.event(
            written(carrying.of(input(null, prefixed(3, bare(RAW, "{'body': 'A heat pump'}")))))
                .value());

    assertThat(event.keyphrases()).extracting(Keyphrase::key).contains("heat pump");
    assertThat(event.metadata().get("body").textValue()).isEqualTo("QSBoZWF0IHB1bXA=");
    assertThat(describe(carrying.of(input(null, prefixed(3, bare(RAW, "{'body': '\u00ff'}"))))))
        .isEqualTo("Refused malformed");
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

  private static String onTopic(String file, byte[] key, String id, String text, boolean keyedById)
      throws IOException {
    Deliveries deliveries = reading(id, keyedById, text);
    return Files.readAllLines(Path.of("src/test/resources/records", file)).stream()
        .map(line -> describe(deliveries.of(input(key, line.getBytes(UTF_8)))))
        .collect(joining(", "));
  }

  private static byte[] canal(String rows) {
    return bytes(
        "{'database':'d','table':'t','ts':1,'isDdl':false,'type':'INSERT','data':[" + rows + "]}");
  }

  private static Deliveries reading(String id, boolean keyedById, String... texts) {
    return deliveries(
        new RecordFormats(
            Records.fields(id, texts), frames, OutputSettings.DEFAULT, null, keyedById));
  }

  private static Deliveries byId() {
    return outcomes(OutputSettings.DEFAULT, null, true);
  }

  private static Deliveries outcomes(OutputSettings output, EventAvro avro, boolean keyedById) {
    return deliveries(
        new RecordFormats(Records.fields("id", "body"), frames, output, avro, keyedById));
  }

  private static Deliveries deliveries(RecordFormats formats) {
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
    if (outcome instanceof Delivery.Several several) {
      return several.rows().stream().map(DeliveriesTest::describe).collect(joining(", "));
    }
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
