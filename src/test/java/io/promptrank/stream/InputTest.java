package io.promptrank.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class InputTest {
  @Test
  void takesAKeyOfTextAsTheId() {
    assertThat(keyed("café-17".getBytes(UTF_8)).defaultId()).isEqualTo("café-17");
  }

  @Test
  void takesThePositionAsTheIdWhenTheKeyIsNotText() {
    assertThat(Arrays.asList(new byte[][] {null, {}, {0, 0, 0, 42}, {(byte) 0xFF, 'a'}}))
        .allSatisfy(key -> assertThat(keyed(key).defaultId()).isEqualTo("documents-3-41"));
  }

  @Test
  void givesATimestampToARecordWithoutOne() {
    assertThat(keyed(null).timestamp()).isPositive();
  }

  private static Input keyed(byte[] key) {
    return Input.of(new ConsumerRecord<>("documents", 3, 41, key, new byte[0]));
  }
}
