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
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.message.BinaryMessageEncoder;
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
    registry.add(
        "page",
        "AVRO",
        quoted("{'type': 'record', 'name': 'Page', 'fields': [{'name': 'note', 'type': 'Note'}]}"),
        "a note");
    int book =
        registry.add(
            "book",
            "AVRO",
            quoted(
                "{'type': 'record', 'name': 'Book', 'fields': [{'name': 'page', 'type': 'Page'}, {'name': 'cover', 'type': 'Note'}]}"),
            "page",
            "a note");

    assertThat(read(prefixed(book, new byte[] {2, 'a', 2, 'b'}), null))
        .isEqualTo("{'page':{'note':{'text':'a'}},'cover':{'text':'b'}}");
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
  void protobufAndAnUnknownIdAreFaultsInTheData() {
    int protobuf = registry.add("notes", "PROTOBUF", "message Note {}");

    assertThatThrownBy(() -> read(prefixed(protobuf, new byte[1]), null))
        .isInstanceOf(InvalidDocumentException.class)
        .hasMessageStartingWith("its schema is Protobuf");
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
