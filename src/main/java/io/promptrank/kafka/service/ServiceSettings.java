package io.promptrank.kafka.service;

import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.client.RecordLimit;
import io.promptrank.record.RecordFormats;
import io.promptrank.stream.Guarantee;

/** What the operator has chosen for a service, apart from its cluster and its extractor. */
public record ServiceSettings(Topics topics, Guarantee guarantee, RecordFormats formats) {
  public RecordLimit limit() {
    return new RecordLimit(formats.input().maxRecordBytes());
  }

  public ServiceSettings with(RecordFormats other) {
    return new ServiceSettings(topics, guarantee, other);
  }
}
