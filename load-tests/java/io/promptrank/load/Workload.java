package io.promptrank.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.promptrank.record.avro.AvroBytes;
import io.promptrank.record.avro.RegistryStub;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Publishes documents and other records, each with headers that say what it is. Thread-safe. */
@SuppressWarnings("FutureReturnValueIgnored") // The audit goes by what the topic holds.
final class Workload implements AutoCloseable {
  static final String SERIAL = "serial";

  /** The index of its text, or -1 for a tombstone or a dead letter. */
  static final String TEXT = "text";

  private static final int KEYS = 100;
  private static final List<String> MALFORMED =
      List.of(
          "{\"text\": ",
          "{\"body\": \"Tea\"}",
          "{\"text\": " + "[".repeat(5000),
          "\0\0\0\1\177\2",
          "{\"text\": \"\", \"options\": {\"top_k\": 999}}",
          "<div>".repeat(300));

  private final String servers;
  private final String topic;
  private final Texts texts;
  private final Random random;
  private final KafkaProducer<byte[], byte[]> producer;
  private long serial;
  private volatile int keyedPartitions;
  private int schemaId;
  private Schema schema;

  Workload(String servers, String topic, Texts texts, long seed) {
    this.servers = servers;
    this.topic = topic;
    this.texts = texts;
    this.random = new Random(seed);
    this.producer = producer(Map.of("delivery.timeout.ms", 600_000, "metadata.max.age.ms", 1000));
  }

  private KafkaProducer<byte[], byte[]> producer(Map<String, Object> own) {
    Map<String, Object> properties = new HashMap<>(own);
    properties.put("bootstrap.servers", servers);
    properties.put("max.request.size", 16 << 20);
    return new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
  }

  static long number(ConsumerRecord<?, ?> record, String header) {
    return Long.parseLong(new String(record.headers().lastHeader(header).value(), UTF_8));
  }

  /** That of the next record. */
  synchronized long serial() {
    return serial;
  }

  synchronized void documents(int count) {
    for (int i = 0; i < count; i++) {
      producer.send(document(null));
    }
  }

  /** One for each partition. */
  synchronized void documentsAcross(int partitions) {
    for (int partition = 0; partition < partitions; partition++) {
      documentIn(partition);
    }
  }

  /** Gives its serial number. */
  synchronized long documentIn(int partition) {
    producer.send(document(partition));
    return serial - 1;
  }

  /** Keys stay in the partitions that they have now, when more are added. */
  void keepKeysWithin(int partitions) {
    keyedPartitions = partitions;
  }

  synchronized void tombstone() {
    producer.send(record(null, -1, null));
  }

  synchronized void malformedAndTombstones() {
    for (String value : MALFORMED) {
      producer.send(record(null, -1, value.getBytes(UTF_8)));
      tombstone();
      documents(1);
    }
  }

  /**
   * A sound document, on which a service with the {@link Saboteur} fails. Gives its serial number.
   */
  synchronized long poison(Saboteur.Harm harm) {
    var record = record(null, -1, texts.get(0).getBytes(UTF_8));
    record.headers().add(Saboteur.HEADER, harm.name().getBytes(UTF_8));
    producer.send(record);
    return serial - 1;
  }

  /** Some documents in a transaction that commits, between two that abort. */
  void abortedTransactions() {
    try (var upstream = producer(Map.of("transactional.id", "upstream"))) {
      upstream.initTransactions();
      for (int i = 0; i < 3; i++) {
        upstream.beginTransaction();
        for (int sent = 0; sent < 8; sent++) {
          upstream.send(document(null));
        }
        upstream.flush();
        if (i == 1) {
          upstream.commitTransaction();
        } else {
          upstream.abortTransaction();
        }
      }
    }
  }

  /** From now on, half the documents are Avro, in a schema that no service has yet. */
  synchronized void evolve(RegistryStub registry) {
    schema = SchemaBuilder.record("Version" + serial).fields().requiredString("text").endRecord();
    schemaId = registry.add(topic + "-value", "AVRO", schema.toString());
  }

  private synchronized ProducerRecord<byte[], byte[]> document(Integer partition) {
    int index = random.nextInt(texts.all().size());
    String json = JsonNodeFactory.instance.objectNode().put("text", texts.get(index)).toString();
    if (schema == null || random.nextBoolean()) {
      return record(partition, index, json.getBytes(UTF_8));
    }
    ByteArrayOutputStream avro = new ByteArrayOutputStream();
    try {
      EncoderFactory.get().directBinaryEncoder(avro, null).writeString(texts.get(index));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return record(partition, index, AvroBytes.prefixed(schemaId, avro.toByteArray()));
  }

  private ProducerRecord<byte[], byte[]> record(Integer partition, int text, byte[] value) {
    int number = random.nextInt(KEYS);
    String key = "key-" + (partition != null ? "of-" + partition : number);
    Integer place =
        partition == null && keyedPartitions > 0
            ? Integer.valueOf(number % keyedPartitions)
            : partition;
    var record = new ProducerRecord<>(topic, place, key.getBytes(UTF_8), value);
    record
        .headers()
        .add(SERIAL, String.valueOf(serial++).getBytes(UTF_8))
        .add(TEXT, String.valueOf(text).getBytes(UTF_8));
    return record;
  }

  void flush() {
    producer.flush();
  }

  @Override
  public void close() {
    producer.close();
  }
}
