package io.promptrank.kafka.service;

import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;

import io.promptrank.kafka.admin.TopicAdmin;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.stream.Guarantee;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TransactionalIdAuthorizationException;

/** Tests all that a service needs of its cluster, and changes no topic or offset. */
public record KafkaCheckup(Cluster cluster, ServiceSettings settings, Checkup checkup) {
  private static final int TRANSACTION_WAIT_MS = 15_000;

  /** {@code sample} tells whether to decode some records too. */
  public void run(boolean sample) throws IOException, InterruptedException {
    Topics names = settings.topics();
    Map<String, TopicAdmin.Topic> found = new HashMap<>();
    try (TopicAdmin topics = new TopicAdmin(cluster, settings.limit());
        Admin admin = cluster.admin()) {
      boolean readable =
          checkup.test("input", () -> topic(topics, admin, found, names.input(), READ));
      checkup.test("output", () -> topic(topics, admin, found, names.output(), WRITE));
      checkup.test("dead letters", () -> topic(topics, admin, found, names.deadLetters(), WRITE));
      checkup.test("retries", () -> topic(topics, admin, found, names.retries(), READ));
      checkup.test("group", () -> group(admin));
      if (settings.guarantee() == Guarantee.EXACTLY_ONCE) {
        checkup.test("transactions", this::transactions);
      }
      if (sample && readable && topics.find(names.input()).isPresent()) {
        checkup.test("records", () -> new RecordSample(cluster, settings).describe(checkup));
      }
    }
  }

  private String topic(
      TopicAdmin topics,
      Admin admin,
      Map<String, TopicAdmin.Topic> found,
      String name,
      AclOperation needed)
      throws IOException, InterruptedException, ExecutionException {
    Optional<TopicAdmin.Topic> topic = topics.find(name);
    if (topic.isEmpty()) {
      OptionalInt bytes = topics.requireCreatable(name);
      if (name.equals(settings.topics().input())) {
        checkup.warn("input", "There is no topic \"" + name + "\". Is --input-topic right?");
      }
      return "\"%s\" will be created, for records of %s."
          .formatted(
              name, bytes.isPresent() ? bytes.getAsInt() + " bytes" : "the brokers' default size");
    }
    var options = new DescribeTopicsOptions().includeAuthorizedOperations(true);
    for (var described :
        admin.describeTopics(List.of(name), options).allTopicNames().get().values()) {
      if (described.authorizedOperations() != null
          && !described.authorizedOperations().contains(needed)) {
        throw new IOException("Grant " + needed + " on topic \"" + name + "\".");
      }
    }
    if (name.equals(settings.topics().deadLetters())) {
      TopicAdmin.requireUncompacted(topic.get());
    }
    found.put(name, topic.get());
    TopicAdmin.Topic input = found.get(settings.topics().input());
    if (input != null && name.equals(settings.topics().output())) {
      TopicWarnings.uncompacted(topic.get(), input)
          .ifPresent(warning -> checkup.warn("output", warning));
    }
    TopicWarnings.undescribed(topic.get()).ifPresent(warning -> checkup.warn("settings", warning));
    if (needed == WRITE) {

      var unused = PreparedService.sink(topic.get(), cluster.maxRequestBytes(settings.limit()));
    }
    return "\"%s\" takes records of %d bytes. Partitions: %d."
        .formatted(name, topic.get().maxBatchBytes(), topic.get().partitions());
  }

  private String group(Admin admin) throws IOException, InterruptedException, ExecutionException {
    String id = settings.topics().applicationId();
    if (!mayJoin(admin, id)) {
      throw new IOException("Grant READ on group \"" + id + "\".");
    } else if (!mayJoin(admin, settings.topics().attempts())) {
      checkup.warn(
          "group",
          "Grant READ on group \""
              + settings.topics().attempts()
              + "\", or a record that ends the process will do so at every start.");
    }
    boolean fresh =
        admin.listConsumerGroupOffsets(id).partitionsToOffsetAndMetadata().get().isEmpty();
    return "\"" + id + (fresh ? "\" is new." : "\" goes on from its offsets.");
  }

  /** Sending a member away takes the right that joining does, and this one is not there. */
  private static boolean mayJoin(Admin admin, String group) throws InterruptedException {
    var nobody = new MemberToRemove("check-" + UUID.randomUUID());
    try {
      admin
          .removeMembersFromConsumerGroup(
              group, new RemoveMembersFromConsumerGroupOptions(List.of(nobody)))
          .all()
          .get();
      return true;
    } catch (ExecutionException e) {
      return ExceptionUtils.indexOfType(e, GroupAuthorizationException.class) < 0;
    }
  }

  private String transactions() throws IOException {
    String prefix = settings.topics().applicationId() + "-";
    Map<String, Object> needed =
        Map.of(
            "transactional.id",
            prefix + "check",
            "max.block.ms",
            TRANSACTION_WAIT_MS,
            "enable.idempotence",
            true);
    var producer = cluster.clients().producer(Map.of(), needed);
    try {
      producer.initTransactions();
      return "The brokers allow them.";
    } catch (TimeoutException e) {
      throw new IOException(
          "No broker begins one. With fewer than three brokers, lower their transaction.state.log.replication.factor and transaction.state.log.min.isr.",
          e);
    } catch (KafkaException e) {
      if (ExceptionUtils.indexOfType(e, TransactionalIdAuthorizationException.class) >= 0) {
        throw new IOException("Grant WRITE on transactional ids that begin \"" + prefix + "\".", e);
      }
      throw e;
    } finally {
      producer.close(Duration.ZERO);
    }
  }
}
