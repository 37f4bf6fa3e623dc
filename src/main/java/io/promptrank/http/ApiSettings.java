package io.promptrank.http;

import io.promptrank.record.RecordFormats;
import org.jspecify.annotations.Nullable;

/**
 * How the API is offered.
 *
 * @param formats with a registry of its own, since a stream's would wait without end
 * @param token null if none is needed
 * @param queue how many short requests may be in hand, and how many long ones
 */
public record ApiSettings(RecordFormats formats, @Nullable String token, int queue) {
  @Override
  public String toString() {
    return "ApiSettings[queue=" + queue + "]";
  }
}
