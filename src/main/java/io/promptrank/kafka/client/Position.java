package io.promptrank.kafka.client;

import org.apache.kafka.common.TopicPartition;

/** Where a record is. */
public record Position(String topic, int partition, long offset) {

  public TopicPartition topicPartition() {
    return new TopicPartition(topic, partition);
  }

  @Override
  public String toString() {
    return topic + "-" + partition + "@" + offset;
  }
}
