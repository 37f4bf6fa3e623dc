package io.promptrank.record.avro;

import static io.promptrank.record.avro.AvroBytes.bare;
import static io.promptrank.record.avro.AvroBytes.datum;
import static io.promptrank.record.avro.AvroBytes.prefixed;
import static io.promptrank.record.avro.AvroBytes.quoted;
import static io.promptrank.record.avro.AvroBytes.schema;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FramesTest {
  private static final Schema NOTE =
      schema("{'type': 'record', 'name': 'Note', 'fields': [{'name': 'text', 'type': 'string'}]}");
  private static final Schema LATER_NOTE =
      schema(
          "{'type': 'record', 'name': 'Note', 'fields': [{'name': 'n', 'type': 'int', 'default': 0}, {'name': 'text', 'type': 'string'}]}");
  private static final String PAGE =
      quoted("{'type': 'record', 'name': 'Page', 'fields': [{'name': 'note', 'type': 'Note'}]}");
  private static final String BOOK =
      quoted(
          "{'type': 'record', 'name': 'Book', 'fields': [{'name': 'page', 'type': 'Page'}, {'name': 'cover', 'type': 'Note'}]}");
  private static final String TEA = "{'text':'Tea'}";
  private static final String LATER_TEA = "{'n':2,'text':'Tea'}";

  @TempDir Path folder;
  @AutoClose RegistryStub registry;
  private Frames frames;

  @BeforeEach
  void start() throws IOException {
    registry = new RegistryStub();
    frames = registry.frames();
  }

  @Test
  void readsEachVersionByItsOwnSchemaAndAsksForThatOnce() throws IOException {
    byte[] first = prefixed(registry.add("notes", "AVRO", NOTE.toString()), bare(NOTE, TEA));
    byte[] second =
        prefixed(registry.add("notes", "AVRO", LATER_NOTE.toString()), bare(LATER_NOTE, LATER_TEA));

    assertThat(List.of(read(first, null), read(second, null), read(first, null)))
        .containsExactly(TEA, LATER_TEA, TEA);
    assertThat(registry.requests).containsExactly("GET /schemas/ids/1", "GET /schemas/ids/2");
  }

  @Test
  void aHeaderWinsOverWhatLooksLikeAPrefix() throws IOException {
    int id = registry.add("notes", "AVRO", LATER_NOTE.toString());
    byte[] guid = ByteBuffer.allocate(17).put((byte) 1).putLong(7).putLong(id).array();

    assertThat(read(bare(LATER_NOTE, "{'n':0,'text':'Tea'}"), guid))
        .isEqualTo("{'n':0,'text':'Tea'}");
  }

  @Test
  void followsReferencesThatShareOne() {
    registry.add("a note", "AVRO", NOTE.toString());
    registry.add("page", "AVRO", PAGE, "a note");
    int book = registry.add("book", "AVRO", BOOK, "page", "a note");

    assertThat(read(prefixed(book, new byte[] {2, 'a', 2, 'b'}), null))
        .isEqualTo("{'page':{'note':{'text':'a'}},'cover':{'text':'b'}}");
  }

  @Test
  void followsAReferenceToADeletedVersion() throws IOException {
    registry.add("notes", "AVRO", NOTE.toString());
    registry.amend("{'deleted': true}");
    int page = registry.add("page", "AVRO", PAGE, "notes");

    assertThat(read(prefixed(page, bare(NOTE, TEA)), null)).isEqualTo("{'note':" + TEA + "}");
  }

  @Test
  void eachSchemaGetsTheVersionThatItRefersTo() {
    registry.add("notes", "AVRO", NOTE.toString());
    registry.add("notes", "AVRO", LATER_NOTE.toString());
    registry.add("page", "AVRO", PAGE, "notes@1");
    byte[] value = {2, 'a', 4, 2, 'b'};

    assertThat(
            List.of(
                registry.add("book", "AVRO", BOOK, "page", "notes@2"),
                registry.add("book", "AVRO", BOOK, "notes@2", "page")))
        .map(book -> read(prefixed(book, value), null))
        .containsOnly("{'page':{'note':{'text':'a'}},'cover':{'n':2,'text':'b'}}");
  }

  @Test
  void referencesThatAreMissingOrGoRoundAreFaultsInTheData() {
    int missing = registry.add("page", "AVRO", PAGE, "absent");
    int round = registry.add("loop", "AVRO", PAGE, "loop");

    assertThatThrownBy(() -> read(prefixed(missing, new byte[1]), null))
        .isInstanceOf(InvalidDocumentException.class)
        .hasMessageContaining("no schema subjects/absent/versions/1, which ids/1 refers to");
    assertThatThrownBy(() -> read(prefixed(round, new byte[1]), null))
        .isInstanceOf(InvalidDocumentException.class)
        .hasMessageContaining("references in a circle");
  }

  @Test
  void theTopicsSubjectChoosesTheContextOfAnIdAndOfItsReferences() throws IOException {
    registry.add("notes", "AVRO", NOTE.toString());
    registry.add("others-value", "AVRO", NOTE.toString());
    registry.add(":.sales:notes", "AVRO", LATER_NOTE.toString());
    int id = registry.add(":.sales:pages-value", "AVRO", PAGE, "notes");

    assertThat(frames.open(prefixed(id, bare(LATER_NOTE, LATER_TEA)), null, "pages-value"))
        .contains(Json.parse(quoted("{'note':" + LATER_TEA + "}")));
    assertThat(frames.open(prefixed(id, bare(NOTE, TEA)), null, "unnamed-value"))
        .contains(Json.parse(quoted(TEA)));
  }

  @Test
  void readsByApicuriosIdsInHeadersOrInALongPrefix() throws IOException {
    registry.add("notes", "AVRO", NOTE.toString());
    registry.add("page", "AVRO", PAGE, "notes");
    registry.add("json", "JSON", quoted("{'type': 'object'}"));
    byte[] value = bare(NOTE, TEA);
    byte[] global = Frames.ofValue(Map.of("apicurio.value.globalId", eightBytes(102))::get);
    byte[] content = Frames.ofKey(Map.of("apicurio.key.contentId", eightBytes(1))::get);
    byte[] json = Frames.ofValue(Map.of("apicurio.value.globalId", eightBytes(103))::get);

    assertThat(read(value, global)).isEqualTo("{'note':" + TEA + "}");
    assertThat(read(value, content)).isEqualTo(TEA);
    assertThat(read(quoted(TEA).getBytes(UTF_8), json)).isEqualTo(TEA);
    assertThat(
            read(ArrayUtils.addAll(ArrayUtils.insert(0, eightBytes(101), (byte) 0), value), null))
        .isEqualTo(TEA);
  }

  @Test
  void apicuriosFramingIsNeverTakenForText() throws IOException {
    byte[] header = Frames.ofValue(Map.of("apicurio.value.globalId", eightBytes(7))::get);
    byte[] value = bare(NOTE, TEA);

    assertThatThrownBy(() -> read(value, header))
        .isInstanceOf(InvalidDocumentException.class)
        .hasMessageStartingWith("the registry has no schema globalIds/7");
    registry.failWith = 404;
    assertThatThrownBy(() -> read(value, header)).isInstanceOf(UncheckedIOException.class);
    frames = new Frames();
    assertThatThrownBy(() -> read(value, header))
        .isInstanceOf(InvalidDocumentException.class)
        .hasMessageContaining("/apis/ccompat/v7");
    assertThat(read(quoted(TEA).getBytes(UTF_8), header)).isEqualTo(TEA);
  }

  @Test
  void apicuriosJsonEncodingHasNoFrame() {
    Map<String, byte[]> headers =
        Map.of(
            "apicurio.value.globalId",
            eightBytes(7),
            "apicurio.value.encoding",
            "JSON".getBytes(UTF_8));

    assertThat(Frames.ofValue(headers::get)).isNull();
  }

  private static byte[] eightBytes(long id) {
    return ByteBuffer.allocate(Long.BYTES).putLong(id).array();
  }

  @Test
  void readsSingleObjectsByTheSchemasInFiles() throws IOException {
    byte[] first =
        new BinaryMessageEncoder<>(GenericData.get(), NOTE).encode(datum(NOTE, TEA)).array();
    byte[] second =
        new BinaryMessageEncoder<>(GenericData.get(), LATER_NOTE)
            .encode(datum(LATER_NOTE, LATER_TEA))
            .array();
    assertThatThrownBy(() -> read(first, null))
        .hasMessageContaining("Give its schema with --avro-schema");

    frames =
        new Frames(
            null,
            List.of(
                Files.writeString(folder.resolve("1.avsc"), "\uFEFF" + NOTE),
                Files.writeString(folder.resolve("2.avsc"), LATER_NOTE.toString()),
                Files.writeString(
                    folder.resolve("3.avsc"), quoted("{'type': 'array', 'items': 'Note'}"))));

    assertThat(List.of(read(first, null), read(second, null))).containsExactly(TEA, LATER_TEA);
  }

  @Test
  void namesAFileThatIsNoSchema() throws IOException {
    for (String content : List.of("", "{", "{\"type\": \"Absent\"}", "[1]", "\"Absent\"")) {
      Path file = Files.writeString(folder.resolve("bad.avsc"), content);
      assertThatIOException()
          .isThrownBy(() -> new Frames(null, List.of(file)))
          .withMessageStartingWith(file + ": not an Avro schema");
    }
  }

  @Test
  void findsJsonBehindAPrefixWithOrWithoutARegistry() {
    byte[] value = prefixed(registry.add("notes", "JSON", "{}"), quoted(TEA).getBytes(UTF_8));

    assertThat(frames.open(value, null)).contains(Json.parse(quoted(TEA)));
    assertThat(new Frames().open(value, null)).contains(Json.parse(quoted(TEA)));
  }

  @Test
  void anotherKindOfSchemaAndAnUnknownIdAreFaultsInTheData() {
    int xml = registry.add("notes", "XSD", "<schema/>");

    assertThatThrownBy(() -> read(prefixed(xml, new byte[1]), null))
        .isInstanceOf(InvalidDocumentException.class)
        .hasMessageStartingWith("its schema is of a kind that cannot be read");
    assertThatThrownBy(() -> read(prefixed(99, new byte[1]), null))
        .isInstanceOf(InvalidDocumentException.class)
        .hasMessageStartingWith("the registry has no schema ids/99");
  }

  @Test
  void aSchemaThatIsNotValidIsAFaultInTheData() {
    for (String schema : List.of("\"Absent\"", "{", "")) {
      int id = registry.add("notes", "AVRO", schema);
      assertThatThrownBy(() -> read(prefixed(id, new byte[1]), null))
          .isInstanceOf(InvalidDocumentException.class)
          .hasMessageEndingWith("is not valid Avro.");
    }
  }

  private String read(byte[] value, byte[] header) {
    return frames.open(value, header).orElseThrow().toString().replace('"', '\'');
  }
}
