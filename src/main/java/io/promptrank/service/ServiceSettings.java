package io.promptrank.service;

import io.promptrank.codec.TopicFormats;
import io.promptrank.stream.Guarantee;

/** What the operator has chosen for a service, apart from its cluster and its extractor. */
public record ServiceSettings(
    String applicationId,
    String inputTopic,
    String outputTopic,
    String deadLetterTopic,
    Guarantee guarantee,
    TopicFormats formats) {
  public static final String APPLICATION_ID = "promptrank";
  public static final String INPUT_TOPIC = "documents";
  public static final String OUTPUT_TOPIC = "keyphrases";

  /** The default names, and exactly once. */
  public static ServiceSettings of(TopicFormats formats) {
    return new ServiceSettings(
        APPLICATION_ID,
        INPUT_TOPIC,
        OUTPUT_TOPIC,
        OUTPUT_TOPIC + "-dlq",
        Guarantee.EXACTLY_ONCE,
        formats);
  }

  public ServiceSettings {
    if (inputTopic.equals(outputTopic)
        || inputTopic.equals(deadLetterTopic)
        || outputTopic.equals(deadLetterTopic)) {
      throw new IllegalArgumentException(
          "--input-topic, --output-topic and --dead-letter-topic must differ, but are %s, %s and %s"
              .formatted(inputTopic, outputTopic, deadLetterTopic));
    }
  }

  public RecordLimit limit() {
    return new RecordLimit(formats.input().maxRecordBytes());
  }
}
