package io.promptrank.kafka.service;

import static java.util.Objects.requireNonNull;

import io.promptrank.kafka.admin.TopicAdmin;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.client.Causes;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreatePartitionsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notices what is done to a running service's topics. For one thread. */
final class TopicWatch {
  private static final Logger LOG = LoggerFactory.getLogger(TopicWatch.class);
  private static final int TIMEOUT_MS = 3000;

  /** A broker that has just started may not know of a topic yet. */
  private static final int LOOKS_WITHOUT = 2;

  private final Admin admin;
  private final Topics names;
  private final List<TopicAdmin.Topic> topics;
  private final Map<String, Integer> absences = new HashMap<>();
  private int refusedPartitions;

  /** {@code topics} are as they were at the start. */
  TopicWatch(Admin admin, Topics names, List<TopicAdmin.Topic> topics) {
    this.admin = admin;
    this.names = names;
    this.topics = topics;
  }

  /**
   * Gives the retry topic any partitions that the input has gained.
   *
   * @throws IOException if a topic was deleted
   */
  void look() throws IOException, InterruptedException {
    Map<String, Integer> partitions = new HashMap<>();
    var answers =
        admin
            .describeTopics(
                topics.stream().map(TopicAdmin.Topic::name).toList(),
                new DescribeTopicsOptions().timeoutMs(TIMEOUT_MS))
            .topicNameValues();
    for (TopicAdmin.Topic topic : topics) {
      try {
        TopicDescription now = requireNonNull(answers.get(topic.name())).get();
        requireSame(topic, now);
        partitions.put(topic.name(), now.partitions().size());
        absences.remove(topic.name());
      } catch (ExecutionException e) {
        if (e.getCause() instanceof UnknownTopicOrPartitionException
            && absences.merge(topic.name(), 1, Integer::sum) >= LOOKS_WITHOUT) {
          throw new IOException(
              "topic \"" + topic.name() + "\" was deleted. The next start creates it again.");
        }
      }
    }
    int wanted = partitions.getOrDefault(names.input(), 0);
    if (partitions.getOrDefault(names.retries(), wanted) < wanted && wanted != refusedPartitions) {
      growRetries(wanted);
    }
  }

  private static void requireSame(TopicAdmin.Topic then, TopicDescription now) throws IOException {
    if (!Objects.equals(then.id(), now.topicId())) {
      throw new IOException(
          "topic \"%s\" was deleted, and a new one has its name. A broker may have made that one, with its defaults (partitions: %d, were %d)."
                  .formatted(then.name(), now.partitions().size(), then.partitions())
              + " Delete it, or check its settings, and start again.");
    }
  }

  private void growRetries(int partitions) throws InterruptedException {
    try {
      admin
          .createPartitions(
              Map.of(names.retries(), NewPartitions.increaseTo(partitions)),
              new CreatePartitionsOptions().timeoutMs(TIMEOUT_MS))
          .all()
          .get();
      LOG.info(
          "Topic \"{}\" now has {} partitions, as the input does.", names.retries(), partitions);
    } catch (ExecutionException e) {
      // The count is invalid if another instance was first.
      if (!(e.getCause() instanceof RetriableException
          || e.getCause() instanceof InvalidPartitionsException)) {
        refusedPartitions = partitions;
        LOG.warn(
            "Topic \"{}\" needs {} partitions, as the input has, and Kafka refused: {}. Add them, or grant ALTER on it.",
            names.retries(),
            partitions,
            Causes.describe(e));
      }
    }
  }
}
