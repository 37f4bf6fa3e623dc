package io.promptrank.record;

import io.promptrank.record.event.Event;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A record as it arrived. A null value is a tombstone.
 *
 * @param headers gives the last value of a header, or null
 */
public record InputRecord(
    byte @Nullable [] key,
    byte @Nullable [] value,
    Function<String, byte @Nullable []> headers,
    Event.Source source) {}
