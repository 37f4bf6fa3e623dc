package io.promptrank.cli;

import io.promptrank.service.Topics;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that name a service and its topics. */
final class TopicOptions {
  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--input-topic",
      paramLabel = "NAME",
      description = "Where documents come from. Default: ${DEFAULT-VALUE}.")
  String input = Topics.DEFAULT.input();

  @Option(
      names = "--output-topic",
      paramLabel = "NAME",
      description = "Where events go. Default: ${DEFAULT-VALUE}.")
  String output = Topics.DEFAULT.output();

  @Option(
      names = "--dead-letter-topic",
      paramLabel = "NAME",
      description = "Where bad records go. Default: the output topic's name and -dlq.")
  @Nullable String deadLetters;

  @Option(
      names = "--application-id",
      paramLabel = "ID",
      description = "Instances with one id share the work. Default: ${DEFAULT-VALUE}.")
  String applicationId = Topics.DEFAULT.applicationId();

  Topics topics() {
    return Usage.checked(
        command,
        () ->
            new Topics(
                applicationId, input, output, deadLetters == null ? output + "-dlq" : deadLetters));
  }
}
