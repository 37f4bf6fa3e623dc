package io.promptrank.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.kafka.client.ClientSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** A service between two topics of its own, with a producer before it and a consumer after. */
final class Route implements AutoCloseable {
  private static final long PATIENCE = Duration.ofMinutes(2).toNanos();

  final int partitions;
  final Program service;
  private final String input;
  private final Producer<byte[], byte[]> producer;
  private final Consumer<byte[], byte[]> consumer;

  Route(String servers, int partitions, List<String> options)
      throws IOException, InterruptedException, ExecutionException {
    this.partitions = partitions;
    this.input = "documents-" + partitions;
    String output = "keyphrases-" + partitions;
    ClientSettings clients = new ClientSettings(Map.of("bootstrap.servers", servers));
    try (Admin admin = clients.admin()) {
      short copies = 1;
      admin
          .createTopics(
              List.of(
                  new NewTopic(input, partitions, copies),
                  new NewTopic(output, partitions, copies)))
          .all()
          .get();
    }
    List<String> arguments = new ArrayList<>(List.of("run", "--bootstrap-servers", servers));
    arguments.addAll(
        List.of("--input-topic", input, "--output-topic", output, "--application-id", input));
    arguments.addAll(options);
    service = Program.launch(arguments);
    producer = clients.producer(Map.of(), Map.of());
    consumer = clients.consumer(Map.of());
    consumer.assign(
        IntStream.range(0, partitions).mapToObj(p -> new TopicPartition(output, p)).toList());
  }

  /**
   * Publishes documents at a fixed rate. Each is timed from when it was due to its committed event,
   * so a late producer hides no delay.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // A lost document ends the wait for its event.
  Timing send(Texts texts, int count, double perSecond) {
    long start = System.nanoTime();
    long gap = (long) (1e9 / perSecond);
    CompletableFuture<Void> sending =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; i < count; i++) {
                LockSupport.parkNanos(start + i * gap - System.nanoTime());
                producer.send(
                    new ProducerRecord<>(
                        input, String.valueOf(i).getBytes(UTF_8), texts.get(i).getBytes(UTF_8)));
              }
            });
    long[] each = new long[count];
    long last = start;
    for (int seen = 0; seen < count; ) {
      for (var event : consumer.poll(Duration.ofSeconds(1))) {
        int index = Integer.parseInt(new String(event.key(), UTF_8));
        last = System.nanoTime();
        each[index] = last - start - index * gap;
        seen++;
      }
      service.requireAlive();
      if (System.nanoTime() - last > PATIENCE) {
        throw new IllegalStateException("Only " + seen + " of " + count + " events came.");
      }
    }
    sending.join();
    return new Timing(last - start, each);
  }

  @Override
  public void close() {
    try (service;
        producer) {
      consumer.close();
    }
  }
}
