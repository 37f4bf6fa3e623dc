package io.promptrank.record;

import static io.promptrank.record.avro.AvroBytes.prefixed;
import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.record.avro.RegistryStub;
import io.promptrank.record.event.Event;
import io.promptrank.record.event.OutputSettings;
import io.promptrank.record.input.InputSettings;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RegisteredRecordsTest {
  @Test
  void aKeyAndAValueAreReadInTheContextOfTheirTopic() throws IOException {
    try (RegistryStub registry = new RegistryStub()) {
      registry.add("others-key", "AVRO", "\"int\"");
      registry.add("others-value", "AVRO", "\"int\"");
      int key = registry.add(":.a:notes-key", "PROTOBUF", "message K { required int64 id = 1; }");
      int value =
          registry.add(":.a:notes-value", "PROTOBUF", "message N { required string text = 1; }");
      var formats =
          new RecordFormats(
              InputSettings.DEFAULT, registry.frames(), OutputSettings.DEFAULT, null, false);
      var record =
          new InputRecord(
              prefixed(key, new byte[] {0, 8, 42}),
              prefixed(value, new byte[] {0, 10, 3, 'T', 'e', 'a'}),
              name -> null,
              new Event.Source("notes", 0, 0, 0L));

      Decoded read = (Decoded) new RecordDecoder(formats).decode(record);

      assertThat(read.id()).isEqualTo("42");
      assertThat(read.document().fields().get(0).text()).isEqualTo("Tea");
    }
  }
}
