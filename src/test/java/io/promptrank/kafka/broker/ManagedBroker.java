package io.promptrank.kafka.broker;

import io.promptrank.kafka.client.RecordLimit;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/**
 * A broker as a vendor runs one: it has a retention of its own and a policy for new topics. Those
 * named "fixed…" may not set a limit, and others may up to {@link #MAX_BYTES}.
 */
public final class ManagedBroker implements CreateTopicPolicy {
  public static final int MAX_BYTES = 8 << 20;

  public static EmbeddedBroker start() throws IOException {
    return EmbeddedBroker.start(
        0,
        null,
        new RecordLimit(1 << 20),
        settings -> {
          settings.put("create.topic.policy.class.name", ManagedBroker.class.getName());
          settings.put("log.retention.ms", "86400000");
        });
  }

  @Override
  public void validate(RequestMetadata request) {
    String limit = request.configs().get("max.message.bytes");
    if (limit != null
        && (request.topic().startsWith("fixed") || Integer.parseInt(limit) > MAX_BYTES)) {
      throw new PolicyViolationException("max.message.bytes is not allowed");
    }
  }

  @Override
  public void configure(Map<String, ?> properties) {}

  @Override
  public void close() {}
}
