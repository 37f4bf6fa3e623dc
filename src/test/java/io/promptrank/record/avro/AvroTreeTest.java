package io.promptrank.record.avro;

import static io.promptrank.record.avro.AvroBytes.bare;
import static io.promptrank.record.avro.AvroBytes.quoted;
import static io.promptrank.record.avro.AvroBytes.schema;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.promptrank.document.InvalidDocumentException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

class AvroTreeTest {
  private static final Schema EVERY_TYPE =
      schema(
          """
          {'type': 'record', 'name': 'All', 'fields': [
            {'name': 'text', 'type': ['null', 'string']},
            {'name': 'tags', 'type': {'type': 'array', 'items': {'type': 'enum', 'name': 'Tag', 'symbols': ['A', 'B']}}},
            {'name': 'counts', 'type': {'type': 'map', 'values': 'long'}},
            {'name': 'price', 'type': {'type': 'bytes', 'logicalType': 'decimal', 'precision': 5, 'scale': 2}},
            {'name': 'hash', 'type': {'type': 'fixed', 'name': 'Hash', 'size': 3}},
            {'name': 'n', 'type': 'int'}, {'name': 'f', 'type': 'float'}, {'name': 'd', 'type': 'double'},
            {'name': 'ok', 'type': 'boolean'}, {'name': 'next', 'type': ['null', 'All']}]}
          """);
  private static final String VALUE =
      """
      {'text': {'string': 'Café'}, 'tags': ['B', 'A'], 'counts': {'x': 7}, 'price': 'd', 'hash': 'abc',
       'n': -3, 'f': 0.5, 'd': 2.25, 'ok': true, 'next': null}
      """;

  @Test
  void readsEveryTypeAsPlainJson() throws IOException {
    assertThat(AvroTree.read(EVERY_TYPE, bare(EVERY_TYPE, VALUE), 0).toString())
        .isEqualTo(
            quoted(
                "{'text':'Café','tags':['B','A'],'counts':{'x':7},'price':1.00,'hash':'YWJj','n':-3,'f':0.5,'d':2.25,'ok':true,'next':null}"));
  }

  @Test
  void readsABlockThatGivesItsSize() {
    byte[] minusTwoItemsInTwoBytes = {3, 4, 2, 4, 0};
    assertThat(
            AvroTree.read(schema("{'type': 'array', 'items': 'int'}"), minusTwoItemsInTwoBytes, 0))
        .hasToString("[1,2]");
  }

  @Test
  void refusesBytesThatAreLeftOverOrMissing() throws IOException {
    byte[] whole = bare(EVERY_TYPE, VALUE);
    for (int length : new int[] {whole.length - 1, whole.length + 1}) {
      assertThatThrownBy(() -> AvroTree.read(EVERY_TYPE, Arrays.copyOf(whole, length), 0))
          .hasMessage("its bytes do not fit the Avro schema that it names, All.");
    }
  }

  @Test
  void allowsTwoHundredLevelsAndNoMore() {
    Schema chain =
        schema(
            "{'type': 'record', 'name': 'Link', 'fields': [{'name': 'next', 'type': ['null', 'Link']}]}");
    assertThat(AvroTree.read(chain, ("\2".repeat(199) + "\0").getBytes(UTF_8), 0).isObject())
        .isTrue();
    assertThatThrownBy(() -> AvroTree.read(chain, ("\2".repeat(200) + "\0").getBytes(UTF_8), 0))
        .hasMessageContaining("limit of 200 levels");
  }

  @Test
  void doesNotBelieveAHugeCountOrLength() {
    byte[] twoBillion = {(byte) 0xFE, (byte) 0xFF, (byte) 0xFF, (byte) 0xFF, 0x0E};
    assertThatThrownBy(
            () -> AvroTree.read(schema("{'type': 'array', 'items': 'null'}"), twoBillion, 0))
        .hasMessageContaining("limit of 1000000");
    assertThatThrownBy(() -> AvroTree.read(schema("'string'"), twoBillion, 0))
        .hasMessageContaining("do not fit");
  }

  @Property(tries = 2000, seed = "1")
  void aDamagedValueIsATreeOrAFault(@ForAll long seed) throws IOException {
    byte[] bytes = bare(EVERY_TYPE, VALUE);
    Random random = new Random(seed);
    for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    }
    try {
      assertThat(AvroTree.read(EVERY_TYPE, bytes, 0).size()).isEqualTo(10);
    } catch (InvalidDocumentException e) {
      assertThat(e.code()).isIn("malformed", "too_large");
    }
  }
}
