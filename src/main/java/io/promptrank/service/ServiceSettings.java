package io.promptrank.service;

import io.promptrank.codec.InputSettings;
import io.promptrank.codec.OffsetUnit;
import io.promptrank.stream.Guarantee;

/** What the operator has chosen for a service, apart from its cluster and its extractor. */
public record ServiceSettings(
    String applicationId,
    String inputTopic,
    String outputTopic,
    String deadLetterTopic,
    Guarantee guarantee,
    InputSettings input,
    OffsetUnit offsetUnit) {

  public static final ServiceSettings DEFAULT =
      new ServiceSettings(
          "promptrank",
          "documents",
          "keyphrases",
          "keyphrases-dlq",
          Guarantee.EXACTLY_ONCE,
          InputSettings.DEFAULT,
          OffsetUnit.CODE_POINT);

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
    return new RecordLimit(input.maxRecordBytes());
  }
}
