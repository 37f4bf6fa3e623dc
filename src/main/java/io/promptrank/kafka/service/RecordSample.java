package io.promptrank.kafka.service;

import io.promptrank.document.Warning;
import io.promptrank.kafka.client.Cluster;
import io.promptrank.kafka.client.PartitionReader;
import io.promptrank.kafka.client.Position;
import io.promptrank.kafka.client.TopicRecord;
import io.promptrank.record.Content;
import io.promptrank.record.Decoded;
import io.promptrank.record.Outcome;
import io.promptrank.record.RecordDecoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Decodes some of the input topic's latest records, as the service would. */
final class RecordSample {
  private static final int ENOUGH = 20;
  private static final int OFFSETS_A_PARTITION = 10;

  private final Cluster cluster;
  private final String topic;

  private final RecordDecoder decoder;
  private final List<String> faults = new ArrayList<>();
  private final Set<Warning> warnings = EnumSet.noneOf(Warning.class);
  private int read;

  RecordSample(Cluster cluster, ServiceSettings settings) {
    this.cluster = cluster;

    this.topic = settings.topics().input();
    this.decoder = new RecordDecoder(settings.formats());
  }

  /** A few faults are the data's, and only a warning. Faults in most records are the settings'. */
  String describe(Checkup checkup) throws IOException {
    try (PartitionReader scan = new PartitionReader(cluster.clients(), null)) {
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

  private void decode(TopicRecord record) {
    if (record.value() == null) {
      return;
    }
    read++;
    boolean faulty = false;
    for (Content part : decoder.decode(record.asInput()).parts().toList()) {
      if (part instanceof Decoded decoded) {
        warnings.addAll(decoded.warnings());
      } else if (part instanceof Outcome.Refused refused && !faulty) {
        faulty = true;
        faults.add(record.position() + ": " + refused.fault().getMessage());
      }
    }
  }
}
