package io.promptrank.stream;

import io.promptrank.kafka.client.ClientSettings;
import io.promptrank.record.RecordFormats;
import io.promptrank.record.event.OutputSettings;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.input.InputSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a topology reads and writes. Immutable: each {@code with} method returns a copy. */
public final class StreamSettings {
  private final String inputTopic;
  private final Sink events;
  private final Sink deadLetters;
  private final Guarantee guarantee;
  private final FieldPaths fields;
  private final @Nullable String retryTopic;

  private StreamSettings(
      String inputTopic,
      Sink events,
      Sink deadLetters,
      Guarantee guarantee,
      FieldPaths fields,
      @Nullable String retryTopic) {
    this.retryTopic = retryTopic;
    this.inputTopic = inputTopic;
    this.events = events;
    this.deadLetters = deadLetters;
    this.guarantee = guarantee;
    this.fields = fields;
  }

  /**
   * Plain text or JSON in, JSON out, exactly once.
   *
   * @throws IllegalArgumentException unless the three topics differ
   */
  public static StreamSettings of(String inputTopic, Sink events, Sink deadLetters) {
    List<String> topics = List.of(inputTopic, events.topic(), deadLetters.topic());
    if (Set.copyOf(topics).size() < topics.size()) {
      throw new IllegalArgumentException("The three topics must differ, but are " + topics);
    }
    return new StreamSettings(
        inputTopic, events, deadLetters, Guarantee.EXACTLY_ONCE, FieldPaths.DEFAULT, null);
  }

  /** A {@code processing.guarantee} among the given properties wins over this. */
  public StreamSettings withGuarantee(Guarantee guarantee) {
    return new StreamSettings(inputTopic, events, deadLetters, guarantee, fields, retryTopic);
  }

  /**
   * The fields of a JSON record that hold its text, in reading order; {@code text} by default. Here
   * and in the methods like it, a field is a dotted path such as {@code review.body}.
   *
   * @throws IllegalArgumentException if there is none
   */
  public StreamSettings withTextFields(String... paths) {
    return with(
        new FieldPaths(
            fields.id(), fields.title(), List.of(paths), fields.language(), fields.options()));
  }

  /** The field with a document's title; {@code title} by default. */
  public StreamSettings withTitleField(String path) {
    return with(
        new FieldPaths(fields.id(), path, fields.texts(), fields.language(), fields.options()));
  }

  /** The field with a document's id; {@code id} by default. */
  public StreamSettings withIdField(String path) {
    return with(
        new FieldPaths(path, fields.title(), fields.texts(), fields.language(), fields.options()));
  }

  /** The field with a document's language. By default there is none, and it is detected. */
  public StreamSettings withLanguageField(String path) {
    return with(
        new FieldPaths(fields.id(), fields.title(), fields.texts(), path, fields.options()));
  }

  /** The field with a document's own options; {@code options} by default. */
  public StreamSettings withOptionsField(String path) {
    return with(
        new FieldPaths(fields.id(), fields.title(), fields.texts(), fields.language(), path));
  }

  private StreamSettings with(FieldPaths fields) {
    return new StreamSettings(inputTopic, events, deadLetters, guarantee, fields, retryTopic);
  }

  /**
   * Also reads the topic that {@code dlq replay} writes to: the application id and {@code -retry},
   * with as many partitions as the input.
   */
  public StreamSettings withRetryTopic(String retryTopic) {
    return new StreamSettings(inputTopic, events, deadLetters, guarantee, fields, retryTopic);
  }

  Optional<String> retryTopic() {
    return Optional.ofNullable(retryTopic);
  }

  String inputTopic() {
    return inputTopic;
  }

  Sink events() {
    return events;
  }

  Sink deadLetters() {
    return deadLetters;
  }

  Guarantee guarantee() {
    return guarantee;
  }

  RecordFormats formats() {
    return RecordFormats.of(InputSettings.of(fields), OutputSettings.DEFAULT);
  }

  Map<String, Object> sizes() {
    return ClientSettings.sizes(
        Math.min(events.maxBytes(), deadLetters.maxBytes()),
        Math.max(events.maxBytes(), deadLetters.maxBytes()));
  }
}
