package io.promptrank.stream;

import static java.util.Objects.requireNonNull;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.document.Document;
import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.kafka.client.PollBudget;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.ValueJoiner;
import org.apache.kafka.streams.processor.api.ContextualFixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyProcessorSupplier;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;

/**
 * Extraction as one step of your own topology, and the properties that such a topology needs.
 *
 * <pre>{@code
 * builder.stream("articles", Consumed.with(Serdes.String(), Serdes.String()))
 *     .processValues(KeyphraseProcessors.extracting(extractor, Document::of))
 *     .to("keyphrases", Produced.with(Serdes.String(), new ExtractionSerde()));
 * var streams = new KafkaStreams(builder.build(), KeyphraseProcessors.properties(extractor, given));
 * }</pre>
 *
 * <p>A processor works on its stream thread, and forwards each result before it takes the next
 * record. It has no state and no buffer, so the topology's processing guarantee holds. Key,
 * timestamp and headers stay as they are, and no repartition follows. A null value, a tombstone, is
 * forwarded as null, and none of your functions sees it.
 *
 * <p>A processor catches nothing: each exception goes to Kafka Streams' {@code
 * processing.exception.handler}. An {@link InvalidDocumentException} is a fault in the record, and
 * any other may pass with a restart. {@link InvalidDocumentHandler} tells them apart.
 *
 * <p>Processors share the extractor, and never close it. Close it after the streams.
 */
public final class KeyphraseProcessors {
  private KeyphraseProcessors() {}

  /**
   * Replaces each value with its keyphrases.
   *
   * @param toDocument called from every stream thread; it never returns null, and may throw {@link
   *     InvalidDocumentException} to refuse a value
   */
  public static <K, V> FixedKeyProcessorSupplier<K, V, Extraction> extracting(
      KeyphraseExtractor extractor, Function<? super V, Document> toDocument) {
    return extracting(extractor, toDocument, (value, extraction) -> extraction);
  }

  /**
   * Replaces each value with what {@code joiner} makes of it and its keyphrases.
   *
   * @param toDocument as for {@link #extracting(KeyphraseExtractor, Function)}
   * @param joiner called from every stream thread; a null result is forwarded as a tombstone
   */
  public static <K, V, R> FixedKeyProcessorSupplier<K, V, R> extracting(
      KeyphraseExtractor extractor,
      Function<? super V, Document> toDocument,
      ValueJoiner<? super V, ? super Extraction, ? extends R> joiner) {
    requireNonNull(extractor, "extractor");
    requireNonNull(toDocument, "toDocument");
    requireNonNull(joiner, "joiner");
    return () ->
        new ContextualFixedKeyProcessor<>() {
          @Override
          public void process(FixedKeyRecord<K, V> record) {
            V value = record.value();
            R result =
                value == null
                    ? null
                    : joiner.apply(value, extractor.extract(toDocument.apply(value)));
            context().forward(record.withValue(result));
          }
        };
  }

  /**
   * A copy of your properties that is safe for records that take seconds. With Kafka's defaults, a
   * poll can outlast its transaction or {@code max.poll.interval.ms}, and is then begun again for
   * ever.
   *
   * <p>Where you set none, it adds a {@code max.poll.records} and a {@code transaction.timeout.ms}
   * by which a poll of the {@linkplain KeyphraseExtractor#longestTime() slowest documents} takes at
   * most half of each timeout, and {@link InvalidDocumentHandler}. It allows for one document a
   * polled record. The processing guarantee and {@code num.stream.threads} stay yours to choose.
   *
   * @param given Kafka Streams' properties, as a {@link Properties} or any map with names for keys
   * @throws IllegalArgumentException with the arithmetic, if the given values could stall
   */
  public static Properties properties(KeyphraseExtractor extractor, Map<?, ?> given) {
    Properties properties = new Properties();
    properties.putAll(Utils.castToStringObjectMap(given));
    Map<String, String> asText = new HashMap<>();
    properties.forEach((name, value) -> asText.put(name.toString(), value.toString().strip()));

    int cores = Math.min(extractor.threads(), Runtime.getRuntime().availableProcessors());
    PollBudget budget = PollBudget.onStreamThreads(extractor.longestTime(), cores, asText);
    // Without this prefix, state stores would be restored a few records at a time too.
    properties.putIfAbsent(StreamsConfig.mainConsumerPrefix("max.poll.records"), budget.records());
    properties.putIfAbsent(
        StreamsConfig.producerPrefix("transaction.timeout.ms"),
        String.valueOf(budget.transactionMs()));
    properties.putIfAbsent(
        StreamsConfig.PROCESSING_EXCEPTION_HANDLER_CLASS_CONFIG, InvalidDocumentHandler.class);
    return properties;
  }
}
