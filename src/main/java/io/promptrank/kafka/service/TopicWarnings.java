package io.promptrank.kafka.service;

import io.promptrank.kafka.admin.TopicAdmin;
import java.util.Optional;

/** What is odd about a topic that is written to, though the service can run with it. */
final class TopicWarnings {
  private TopicWarnings() {}

  static Optional<String> undescribed(TopicAdmin.Topic topic) {
    return topic.isDescribed()
        ? Optional.empty()
        : Optional.of(
            "Kafka does not give the settings of topic \"%s\", so its limit is taken for %d bytes. Grant DESCRIBE_CONFIGS on it if you can."
                .formatted(topic.name(), topic.maxBatchBytes()));
  }

  static Optional<String> uncompacted(TopicAdmin.Topic output, TopicAdmin.Topic input) {
    return input.compacted() && output.isDescribed() && !output.compacted()
        ? Optional.of(
            "Topic \"%s\" is compacted and \"%s\" is not, so events will expire while their documents stay. Set its cleanup.policy to compact."
                .formatted(input.name(), output.name()))
        : Optional.empty();
  }
}
