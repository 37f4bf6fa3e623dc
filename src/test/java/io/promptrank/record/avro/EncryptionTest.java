package io.promptrank.record.avro;

import static io.promptrank.record.avro.AvroBytes.prefixed;
import static io.promptrank.record.avro.AvroBytes.quoted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.input.FieldPaths;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncryptionTest {
  private static final String NOTE =
      "{'type': 'record', 'name': 'a.Note', 'fields': [{'name': 'text', 'type': 'string'}, {'name': 'card', 'type': 'string', 'confluent:tags': ['PII']}]}";
  private static final String RULE =
      "{'ruleSet': {'domainRules': [{'type': 'ENCRYPT', 'tags': ['PII']}]}}";

  @AutoClose RegistryStub registry;

  @BeforeEach
  void start() throws IOException {
    registry = new RegistryStub();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          AVRO | ['null', {'type': 'record', 'name': 'N', 'fields': [{'name': 'text', 'type': 'string', 'confluent:tags': ['PII']}]}]
          JSON | {'properties': {'after': {'oneOf': [{'properties': {'text': {'confluent:tags': ['PII']}}}]}}}
          PROTOBUF | message N { optional string text = 1 [(confluent.field_meta).tags = 'PII']; }
          PROTOBUF | message N { optional string text = 1 [(confluent.field_meta) = {tags: ['A', 'PII']}]; }
          PROTOBUF | message N { optional string text = 1 [(.confluent.field_meta) = {tags: 'PII'}]; }
          """)
  void anEncryptedTextIsRefusedByName(String type, String schema) throws IOException {
    registry.add("notes", type, quoted(schema));
    registry.amend(RULE);

    assertRefused("field \"text\" is encrypted");
  }

  @ParameterizedTest
  @CsvSource({"a.Note.text", "**.text", "a.Note.*", "a.*.te?t"})
  void theTagMayBeInTheMetadata(String path) throws IOException {
    registry.add("notes", "AVRO", quoted(NOTE));
    registry.amend(RULE);
    registry.amend("{'metadata': {'tags': {'" + path + "': ['PII']}}}");

    assertRefused("field \"text\" is encrypted");
  }

  @ParameterizedTest
  @CsvSource({
    "domainRules, ENCRYPT, field \"text\" is encrypted",
    "encodingRules, ENCRYPT_PAYLOAD, it is encrypted"
  })
  void aRuleWithoutTagsIsForEverything(String group, String type, String message)
      throws IOException {
    registry.add("notes", "AVRO", quoted(NOTE));
    registry.amend("{'ruleSet': {'%s': [{'type': '%s'}]}}".formatted(group, type));

    assertRefused(message);
  }

  @Test
  void aClearTextIsReadBesideAnEncryptedField() throws IOException {
    registry.add("notes", "AVRO", quoted(NOTE));
    registry.amend(
        "{'ruleSet': {'domainRules': [{'type': 'ENCRYPT', 'tags': ['PII']}, {'type': 'ENCRYPT', 'disabled': true}, {'type': 'CEL'}]}}");
    registry.amend("{'metadata': {'tags': {'*.text': ['PII'], '**': ['PUBLIC']}}}");

    assertThat(read()).isEqualTo(quoted("{'text':'a','card':'b'}"));
  }

  private void assertRefused(String message) {
    assertThatThrownBy(this::read)
        .isInstanceOf(InvalidDocumentException.class)
        .hasMessageStartingWith(message);
  }

  private String read() throws IOException {
    Frames frames = registry.frames().reading(FieldPaths.DEFAULT);
    return frames.open(prefixed(1, new byte[] {2, 'a', 2, 'b'}), null).orElseThrow().toString();
  }
}
