package io.promptrank.kafka.client;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class TopicRecordTest {
  @Test
  void givesATimestampToARecordWithoutOne() {
    assertThat(keyed(null).timestamp()).isPositive();
  }

  private static TopicRecord keyed(byte[] key) {
    return TopicRecord.of(new ConsumerRecord<>("documents", 3, 41, key, new byte[0]));
  }
}
