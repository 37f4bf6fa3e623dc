package io.promptrank.kafka.service;

import io.promptrank.extract.Pipeline;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.client.RecordLimit;
import io.promptrank.record.RecordFormats;
import io.promptrank.stream.Guarantee;
import java.time.Duration;

/**
 * What the operator has chosen for a service, apart from its cluster and its extractor.
 *
 * @param sharesCores whether requests take turns with the stream's records
 */
public record ServiceSettings(
    Topics topics, Guarantee guarantee, RecordFormats formats, boolean sharesCores) {
  public ServiceSettings(Topics topics, Guarantee guarantee, RecordFormats formats) {
    this(topics, guarantee, formats, false);
  }

  public RecordLimit limit() {
    return new RecordLimit(formats.input().maxRecordBytes());
  }

  public ServiceSettings with(RecordFormats other) {
    return new ServiceSettings(topics, guarantee, other, sharesCores);
  }

  /** For one record, which may first wait for a request's document. */
  Duration longestTime(Pipeline pipeline) {
    return pipeline.longestTime().multipliedBy(sharesCores ? 2 : 1);
  }
}
