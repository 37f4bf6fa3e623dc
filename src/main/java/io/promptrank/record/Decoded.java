package io.promptrank.record;

import io.promptrank.document.Document;
import io.promptrank.document.Warning;
import io.promptrank.record.event.Event;
import io.promptrank.record.json.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record that has been read.
 *
 * @param warnings those that arose from reading it; extraction may add others
 * @param row all of its fields; plain text makes a row of one text field
 * @param source null outside Kafka
 */
public record Decoded(
    String id, Document document, List<Warning> warnings, Row row, Event.@Nullable Source source)
    implements Content {}
