package io.promptrank.record.protobuf;

import static io.promptrank.record.avro.AvroBytes.prefixed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Duration;
import com.google.protobuf.ListValue;
import com.google.protobuf.NullValue;
import com.google.protobuf.SourceContext;
import com.google.protobuf.StringValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Timestamp;
import com.google.protobuf.Value;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.avro.Frames;
import io.promptrank.record.avro.RegistryStub;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProtobufTest {
  private static final String PROTO3 = "syntax = 'proto3'; ";
  private static final String NOTES =
      PROTO3
          + """
          package shop;
          enum Mood { CALM = 0; }
          message Note { string body_text = 1; }
          message Book {
            map<string, int32> counts = 9;
            enum Size { SMALL = 0; }
            message Cover { int32 n = 1; }
            message Page { string page = 1; }
            string book = 1;
          }
          """;
  private static final String TREE =
      PROTO3
          + "message Tree { Tree one = 1; repeated Tree many = 2; repeated int32 n = 3; map<int32, string> m = 4; }";
  private static final String TEA = "0a03546561";

  @AutoClose RegistryStub registry;
  private Frames frames;

  @BeforeEach
  void start() throws IOException {
    registry = new RegistryStub();
    frames = registry.frames();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          00     | {'body_text':'Tea'}
          0200   | {'body_text':'Tea'}
          0202   | {'counts':{},'book':'Tea'}
          040202 | {'page':'Tea'}
          040204 | {'page':'Tea'}
          """)
  void theIndexesInAPrefixOrAHeaderChooseTheMessage(String indexes, String row) {
    int id = add(NOTES);

    assertThat(read(prefixed(id, hex(indexes + TEA)), null)).isEqualTo(row);
    assertThat(read(hex(TEA), prefixed(id, hex(indexes)))).isEqualTo(row);
    assertThat(read(hex(TEA), hex("01%016x%016x%s".formatted(7, id, indexes)))).isEqualTo(row);
  }

  @Test
  void apicurioNamesTheMessageInAHeaderOrBeforeIt() {
    int id = add(NOTES);
    Map<String, byte[]> headers =
        Map.of(
            "apicurio.value.globalId",
            ByteBuffer.allocate(Long.BYTES).putLong(101).array(),
            "apicurio.protobuf.type",
            "Book".getBytes(UTF_8));

    assertThat(read(hex(TEA), Frames.ofValue(headers::get)))
        .isEqualTo(read(prefixed(id, hex("060a04426f6f6b" + TEA)), null))
        .isEqualTo("{'counts':{},'book':'Tea'}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int32 v = 1;                          | 08ffffffffffffffffff01 | {'v':-1}
          sint64 v = 1;                         | 0803                   | {'v':-2}
          uint64 v = 1;                         | 08ffffffffffffffffff01 | {'v':18446744073709551615}
          fixed32 v = 1;                        | 0dffffffff             | {'v':4294967295}
          float v = 1;                          | 0d0000c03f             | {'v':1.5}
          bytes v = 1;                          | 0a02fffe               | {'v':'//4='}
          repeated int32 v = 1;                 | 0a0201020803           | {'v':[1,2,3]}
          enum E { A = 0; B = 1; } repeated E v = 1; E w = 2; | 08010807 | {'v':['B',7],'w':'A'}
          map<int32, string> v = 1;             | 0a0508071201610a00     | {'v':{'7':'a','0':''}}
          string v = 1; optional bool w = 2; M x = 3; | ``               | {'v':'','w':null,'x':null}
          oneof c { int32 v = 1; int32 w = 2; } | 08011002               | {'v':null,'w':2}
          int32 v = 2;                          | 0a0161120010057801     | {'v':5}
          message P { int32 a = 1; int32 b = 2; } P v = 1; | 0a0208010a021002 | {'v':{'a':1,'b':2}}
          message E { option map_entry = true; string key = 1; int32 value = 2; } repeated E v = 1; | 0a050a01611002 | {'v':{'a':2}}
          """)
  void readsEachKindOfField(String fields, String bytes, String row) {
    assertThat(read(add(PROTO3 + "message M {" + fields + "}"), hex(bytes))).isEqualTo(row);
  }

  @Test
  void proto2HasDefaultsAndItsGroupsArePassedOver() {
    int id =
        add(
            "message M { optional string a = 1 [default = 'en']; required int32 b = 2; optional group G = 3 { optional int32 c = 1; } }");

    assertThat(read(id, hex("1b08011c1002"))).isEqualTo("{'a':'en','b':2}");
  }

  @Test
  void wellKnownTypesNeedNoReferenceAndBecomePlainValues() throws IOException {
    int id =
        add(
            PROTO3
                + """
                import 'google/protobuf/timestamp.proto'; import 'google/protobuf/duration.proto';
                import 'google/protobuf/wrappers.proto'; import 'google/protobuf/struct.proto';
                import 'google/type/date.proto'; import 'confluent/type/decimal.proto';
                import 'confluent/meta.proto'; import 'google/protobuf/descriptor.proto';
                message M {
                  google.protobuf.Timestamp at = 1; .google.protobuf.Duration took = 2;
                  google.protobuf.StringValue text = 3; google.protobuf.Struct more = 4;
                  google.type.Date day = 5; confluent.type.Decimal price = 6;
                }
                """);
    ListValue.Builder list = ListValue.newBuilder();
    list.addValuesBuilder().setBoolValue(false);
    list.addValuesBuilder().setNullValue(NullValue.NULL_VALUE);
    Value value = Value.newBuilder().setListValue(list).build();

    byte[] record =
        fields(
            Timestamp.newBuilder().setSeconds(86_400).setNanos(5_000_000).build().toByteArray(),
            Duration.newBuilder().setSeconds(-1).setNanos(-500_000_000).build().toByteArray(),
            StringValue.of("").toByteArray(),
            Struct.newBuilder().putFields("k", value).build().toByteArray(),
            hex("080110021803"),
            hex("0a0204d210041802"));

    assertThat(read(id, record))
        .isEqualTo(
            "{'at':'1970-01-02T00:00:00.005Z','took':'-1.5s','text':'','more':{'k':[false,null]},'day':{'year':1,'month':2,'day':3},'price':12.34}");
  }

  @Test
  void eachFileGetsTheVersionThatItImports() throws IOException {
    registry.add("note.proto", "PROTOBUF", PROTO3 + "package a; message Note { string old = 1; }");
    registry.add("note.proto", "PROTOBUF", PROTO3 + "package a; message Note { string now = 1; }");
    String imports = PROTO3 + "package a.b; import 'note.proto'; ";
    registry.add(
        "page.proto", "PROTOBUF", imports + "message Page { Note note = 1; }", "note.proto");
    int book =
        registry.add(
            "book",
            "PROTOBUF",
            imports + "import 'page.proto'; message Book { Page page = 1; a.Note cover = 2; }",
            "note.proto@2",
            "page.proto");

    assertThat(read(book, fields(fields(hex(TEA)), hex(TEA))))
        .isEqualTo("{'page':{'note':{'old':'Tea'}},'cover':{'now':'Tea'}}");
  }

  @Test
  void theSchemaMayBeADescriptorInBase64() {
    byte[] file = SourceContext.getDescriptor().getFile().toProto().toByteArray();

    assertThat(read(add(Base64.getEncoder().encodeToString(file)), hex(TEA)))
        .isEqualTo("{'file_name':'Tea'}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"message {", "message M { optional Absent a = 1; }", "edition = '2023';", "abcd"})
  void aSchemaThatIsNotValidIsAFaultInTheData(String schema) {
    assertRefused(prefixed(add(schema), hex("00")), "is not valid proto2 or proto3.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "01", "0204", "0201", "040000", "feffffff0f02"})
  void refusesIndexesOfNoMessage(String indexes) {
    assertRefused(prefixed(add(NOTES), hex(indexes)), "it names no message");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0a0554", "0affffffff07", "0a01ff", "00", "0c", "13"})
  void refusesBytesThatDoNotFit(String bytes) {
    assertRefused(
        prefixed(add(NOTES), hex("00" + bytes)), "the Protobuf message that it names, shop.Note.");
  }

  @Test
  void refusesWhatIsPastALimit() throws IOException {
    int id = add(TREE);
    byte[] deep = {};
    for (int level = 1; level < 200; level++) {
      deep = fields(deep);
    }
    String tooDeep = HexFormat.of().formatHex(fields(deep));

    assertThat(read(id, deep)).startsWith("{'one':".repeat(200) + "null");
    assertRefused(prefixed(id, hex("00" + tooDeep)), "deeper than the limit of 200 levels");
    assertRefused(prefixed(id, hex("00" + "1200".repeat(300_000))), "the limit of 1000000");
    assertRefused(prefixed(id, hex("00" + "1801".repeat(1_000_001))), "the limit of 1000000");
    assertRefused(prefixed(id, hex("00" + "7b".repeat(100_000))), "do not fit");
  }

  @Test
  void damagedRecordsAreReadOrRefused() {
    int id = add(TREE);
    Random random = new Random(16);
    int refused = 0;
    for (int i = 0; i < 5000; i++) {
      byte[] record = hex("000a0412001801120a1a02010222040801120022050807120161");
      record[random.nextInt(record.length)] = (byte) random.nextInt();
      try {
        assertThat(read(prefixed(id, record), null)).startsWith("{");
      } catch (InvalidDocumentException e) {
        refused++;
      }
    }

    assertThat(refused).isBetween(1, 4999);
  }

  private int add(String schema) {
    return registry.add("notes", "PROTOBUF", schema);
  }

  private void assertRefused(byte[] value, String message) {
    assertThatThrownBy(() -> read(value, null))
        .isInstanceOf(InvalidDocumentException.class)
        .hasMessageContaining(message);
  }

  private String read(int id, byte[] message) {
    return read(message, prefixed(id, hex("00")));
  }

  private String read(byte[] value, byte[] header) {
    return frames.open(value, header).orElseThrow().toString().replace('"', '\'');
  }

  /** A message with these as its fields 1, 2 and so on. */
  private static byte[] fields(byte[]... messages) throws IOException {
    ByteString.Output bytes = ByteString.newOutput();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    for (int i = 0; i < messages.length; i++) {
      out.writeByteArray(i + 1, messages[i]);
    }
    out.flush();
    return bytes.toByteString().toByteArray();
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }
}
