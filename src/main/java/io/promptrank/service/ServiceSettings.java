package io.promptrank.service;

import io.promptrank.codec.TopicFormats;
import io.promptrank.stream.Guarantee;

/** What the operator has chosen for a service, apart from its cluster and its extractor. */
public record ServiceSettings(Topics topics, Guarantee guarantee, TopicFormats formats) {
  public RecordLimit limit() {
    return new RecordLimit(formats.input().maxRecordBytes());
  }

  public ServiceSettings with(TopicFormats other) {
    return new ServiceSettings(topics, guarantee, other);
  }
}
