package io.promptrank.stream;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class InputTest {
  @Test
  void givesATimestampToARecordWithoutOne() {
    assertThat(keyed(null).timestamp()).isPositive();
  }

  private static Input keyed(byte[] key) {
    return Input.of(new ConsumerRecord<>("documents", 3, 41, key, new byte[0]));
  }
}
