package io.promptrank.cli.options;

import static io.promptrank.cli.options.UsageException.checked;

import io.promptrank.kafka.admin.Topics;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a service and its topics. */
public final class TopicOptions {
  @Option(names = "--input-topic", paramLabel = "NAME")
  String input = Topics.DEFAULT.input();

  @Option(names = "--output-topic", paramLabel = "NAME")
  String output = Topics.DEFAULT.output();

  @Option(names = "--dead-letter-topic", paramLabel = "NAME")
  @Nullable String deadLetters;

  @Option(names = "--application-id", paramLabel = "ID")
  public String applicationId = Topics.DEFAULT.applicationId();

  public Topics topics() {
    return checked(
        () ->
            new Topics(
                applicationId, input, output, deadLetters == null ? output + "-dlq" : deadLetters));
  }
}
