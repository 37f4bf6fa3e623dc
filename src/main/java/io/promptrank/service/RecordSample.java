package io.promptrank.service;

import io.promptrank.avro.Frames;
import io.promptrank.codec.Decoded;
import io.promptrank.codec.RecordDecoder;
import io.promptrank.codec.TopicFormats;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Warning;
import io.promptrank.topic.Position;
import io.promptrank.topic.Scan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/** Decodes some of the input topic's latest records, as the service would. */
final class RecordSample {
  private static final int ENOUGH = 20;
  private static final int OFFSETS_A_PARTITION = 10;

  private final Cluster cluster;
  private final String topic;
  private final TopicFormats formats;
  private final RecordDecoder decoder;
  private final List<String> faults = new ArrayList<>();
  private final Set<Warning> warnings = EnumSet.noneOf(Warning.class);
  private int read;

  RecordSample(Cluster cluster, ServiceSettings settings) {
    this.cluster = cluster;
    this.formats = settings.formats();
    this.topic = settings.topics().input();
    this.decoder = new RecordDecoder(settings.formats().input(), settings.formats().frames());
  }

  /** A few faults are the data's, and only a warning. Faults in most records are the settings'. */
  String describe(Checkup checkup) throws IOException {
    try (Scan scan = new Scan(cluster.consumer(Map.of("fetch.max.wait.ms", 50)))) {
      for (Position end : scan.ends(topic)) {
        if (read < ENOUGH) {
          scan.read(Math.max(0, end.offset() - OFFSETS_A_PARTITION), end, this::decode);
        }
      }
    }
    if (!faults.isEmpty()) {
      String finding =
          "%d of %d would be dead letters. %s".formatted(faults.size(), read, faults.get(0));
      if (2 * faults.size() > read) {
        throw new IOException(finding);
      }
      checkup.warn("records", finding);
    }
    warnings.forEach(warning -> checkup.warn("records", "Some would warn " + warning.code() + "."));
    return read == 0
        ? "There are none to try yet."
        : "%d of the latest %d can be read.".formatted(read - faults.size(), read);
  }

  private void decode(ConsumerRecord<byte[], byte[]> record) {
    if (record.value() == null) {
      return;
    }
    read++;
    Header schema = record.headers().lastHeader(Frames.VALUE_HEADER);
    try {
      if (decoder.decode(
              record.value(), schema == null ? null : schema.value(), () -> idFromKey(record))
          instanceof Decoded decoded) {
        warnings.addAll(decoded.warnings());
      }
    } catch (InvalidDocumentException fault) {
      faults.add(Position.of(record) + ": " + fault.getMessage());
    }
  }

  private String idFromKey(ConsumerRecord<byte[], byte[]> record) {
    Header schema = record.headers().lastHeader(Frames.KEY_HEADER);
    RecordDecoder.Key key = decoder.key(record.key(), schema == null ? null : schema.value());
    return formats.idOf(key).orElse("");
  }
}
