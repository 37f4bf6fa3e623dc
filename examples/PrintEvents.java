package examples;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Prints each document's keyphrases as they arrive. Arguments: brokers, events' topic. */
public final class PrintEvents {
  private PrintEvents() {}

  public static void main(String[] args) throws IOException {
    Map<String, Object> properties =
        Map.of(
            "bootstrap.servers", args[0],
            "group.id", "print-events",
            "auto.offset.reset", "earliest",
            // The default shows aborted events too.
            "isolation.level", "read_committed");
    JsonMapper json = new JsonMapper();
    try (var consumer =
        new KafkaConsumer<>(properties, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(args[1]));
      while (true) {
        for (var record : consumer.poll(Duration.ofSeconds(1))) {
          if (record.value() != null) {
            JsonNode event = json.readTree(record.value());
            System.out.println(
                event.path("id") + " " + event.path("keyphrases").findValues("text"));
          }
        }
      }
    }
  }
}
