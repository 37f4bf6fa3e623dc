package io.promptrank.kafka.admin;

import io.promptrank.kafka.client.Causes;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicExistsException;

/** Creates a topic for the largest records that the cluster's policy allows. */
record TopicCreation(
    Admin admin, String name, Optional<Integer> partitions, Map<String, String> config) {
  /** Kafka's default is a little more, so less is not worth asking for. */
  private static final int SMALLEST = 1 << 20;

  void create(int wanted) throws IOException, InterruptedException {
    var unused = request(largest(wanted), false);
  }

  /** Up to {@code wanted}, by trial requests. Empty if the cluster takes no limit but its own. */
  OptionalInt largest(int wanted) throws IOException, InterruptedException {
    if (request(OptionalInt.of(wanted), true)) {
      return OptionalInt.of(wanted);
    } else if (wanted <= SMALLEST || !request(OptionalInt.of(SMALLEST), true)) {
      var unused = request(OptionalInt.empty(), true);
      return OptionalInt.empty();
    }
    int allowed = SMALLEST;
    for (int refused = wanted; refused - allowed > 1; ) {
      int middle = allowed + (refused - allowed) / 2;
      if (request(OptionalInt.of(middle), true)) {
        allowed = middle;
      } else {
        refused = middle;
      }
    }
    return OptionalInt.of(allowed);
  }

  /** False if a trial is refused for what may be its limit. */
  private boolean request(OptionalInt bytes, boolean trial)
      throws IOException, InterruptedException {
    Map<String, String> sized = new HashMap<>(config);
    bytes.ifPresent(
        limit -> sized.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, String.valueOf(limit)));
    NewTopic topic = new NewTopic(name, partitions, Optional.empty()).configs(sized);
    try {
      admin.createTopics(List.of(topic), new CreateTopicsOptions().validateOnly(trial)).all().get();
      return true;
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      if (cause instanceof TopicExistsException) {
        // Another instance was first.
        return true;
      } else if (trial
          && bytes.isPresent()
          && (cause instanceof PolicyViolationException
              || cause instanceof InvalidConfigurationException
              || cause instanceof InvalidRequestException)) {
        return false;
      }
      throw new IOException(
          "Topic \"%s\" is missing and cannot be created: %s. Create it, then start again."
              .formatted(name, Causes.describe(e)),
          e);
    }
  }
}
