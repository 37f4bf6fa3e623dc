package io.promptrank.stream;

import io.promptrank.avro.Frames;
import io.promptrank.codec.Content;
import io.promptrank.codec.RecordDecoder;
import io.promptrank.codec.TopicFormats;
import io.promptrank.topic.Position;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the id of a record whose value has none. Where ids are the output's keys, a guess would
 * leave a sink with a second copy of a document or delete the wrong one, so it is a fault instead.
 */
final class Ids {
  private static final Logger LOG = LoggerFactory.getLogger(Ids.class);

  private final AtomicBoolean warned = new AtomicBoolean();
  private final RecordDecoder decoder;
  private final TopicFormats formats;

  Ids(RecordDecoder decoder, TopicFormats formats) {
    this.decoder = decoder;
    this.formats = formats;
  }

  String ofDocument(Input input) {
    return formats.idOf(key(input)).orElseGet(() -> place(input));
  }

  String ofDeletion(Input input, Content.Deletion deletion) {
    RecordDecoder.Key key = key(input);
    // A struct is the table's own key, while the old row may hold defaults for its other columns.
    if (key.id() != null && (key.struct() || deletion.id() == null)) {
      return key.id();
    }
    if (deletion.id() != null && (deletion.whole() || !key.struct())) {
      return deletion.id();
    }
    if (input.key() != null) {
      throw formats.missingId();
    }
    return place(input);
  }

  /** Warns, once, if a tombstone with this record's key would delete another id. */
  void compare(Input input, String id) {
    if (formats.keyedById() && !warned.get()) {
      String named = key(input).id();
      if (named != null && !named.equals(id) && !warned.getAndSet(true)) {
        LOG.warn(
            "The key of {} is not its id. Under --output-key id, tombstones take their id from the key.",
            input.position());
      }
    }
  }

  private RecordDecoder.Key key(Input input) {
    return decoder.key(input.key(), input.header(Frames.KEY_HEADER));
  }

  private static String place(Input input) {
    Position at = input.position();
    return at.topic() + "-" + at.partition() + "-" + at.offset();
  }
}
