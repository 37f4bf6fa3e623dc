package io.promptrank.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.client.ClientSettings;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** A million short documents, each with a word of its own, and resident memory by the minute. */
@SuppressWarnings("FutureReturnValueIgnored") // A record that is not sent shows as lost.
record Million(Trials trials) {
  private static final int DOCUMENTS = 1_000_000;
  private static final int A_SECOND = 1000;
  private static final int MOST_WAITING = 5000;
  private static final int SILENCE_SECONDS = 120;

  /** Tells whether each had one event. An {@link Audit} would not fit in the heap. */
  boolean run() throws Exception {
    Texts texts = Texts.ofLengths(1000, 10, 20, 30);
    Topics topics = Topics.DEFAULT;
    Trials.audit(trials.servers, topics, 1).close();
    ClientSettings clients = new ClientSettings(Map.of("bootstrap.servers", trials.servers));
    BitSet answered = new BitSet();
    int events = 0;
    try (Program service = trials.service();
        var producer = clients.producer(Map.of(), Map.of());
        var consumer = clients.consumer(Map.of())) {
      consumer.assign(List.of(new TopicPartition(topics.output(), 0)));
      long start = System.nanoTime();
      long heard = start;
      for (int sent = 0, minute = 1;
          events < DOCUMENTS && Trials.seconds(heard) < SILENCE_SECONDS; ) {
        for (double due =
                Math.min(
                    Trials.seconds(start) * A_SECOND, Math.min(DOCUMENTS, events + MOST_WAITING));
            sent < due;
            sent++) {
          String text =
              "The "
                  + Integer.toString(sent, Character.MAX_RADIX)
                  + "ium valve. "
                  + texts.get(sent);
          producer.send(
              new ProducerRecord<>(
                  topics.input(), String.valueOf(sent).getBytes(UTF_8), text.getBytes(UTF_8)));
        }
        for (var event : consumer.poll(Duration.ofMillis(100))) {
          answered.set(Integer.parseInt(new String(event.key(), UTF_8)));
          events++;
          heard = System.nanoTime();
        }
        if (Trials.seconds(start) >= 60 * minute || events >= DOCUMENTS) {
          System.out.printf(
              "minute %d: %d documents, %d MB resident, peak %d MB%n",
              minute++, events, service.megabytes(), service.peakMegabytes());
        }
      }
    }
    System.out.printf(
        "%d lost, %d repeated%n",
        DOCUMENTS - answered.cardinality(), events - answered.cardinality());
    return events == DOCUMENTS && answered.cardinality() == DOCUMENTS;
  }
}
