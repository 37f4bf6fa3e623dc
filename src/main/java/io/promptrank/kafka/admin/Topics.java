package io.promptrank.kafka.admin;

import java.util.List;
import java.util.Set;

/** The names that make up one service. */
public record Topics(String applicationId, String input, String output, String deadLetters) {
  public static final Topics DEFAULT =
      new Topics("promptrank", "documents", "keyphrases", "keyphrases-dlq");

  public Topics {
    List<String> names = List.of(input, output, deadLetters, retriesOf(applicationId));
    if (Set.copyOf(names).size() < names.size()) {
      throw new IllegalArgumentException(
          "--input-topic, --output-topic, --dead-letter-topic and the retry topic must differ, but are "
              + String.join(", ", names));
    }
  }

  public String retries() {
    return retriesOf(applicationId);
  }

  /** The group in whose offsets deaths are counted. */
  public String attempts() {
    return applicationId + "-attempts";
  }

  private static String retriesOf(String applicationId) {
    return applicationId + "-retry";
  }
}
