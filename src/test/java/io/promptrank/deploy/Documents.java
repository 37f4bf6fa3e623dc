package io.promptrank.deploy;

import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Records for the default input topic. */
final class Documents {
  static final String GOOD = "{\"text\": \"We bought a heat pump.\"}";
  static final String BAD = "{\"body\": \"We took the night train.\"}";

  private Documents() {}

  /** In a transaction, so that the topic ends in a marker. */
  static void send(String servers, String... values) {
    var text = new StringSerializer();
    try (var producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", servers, "transactional.id", "upstream"), text, text)) {
      producer.initTransactions();
      producer.beginTransaction();
      for (String value : values) {
        var unused =
            producer.send(new ProducerRecord<>("documents", "k" + value.hashCode(), value));
      }
      producer.commitTransaction();
    }
  }
}
