package io.promptrank.cli.console;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One message for standard error. */
public record LogEntry(
    Instant time, String level, String logger, String message, @Nullable String trace) {
  public enum Format {
    TEXT,
    JSON
  }

  public LogEntry {
    time = time.truncatedTo(ChronoUnit.MILLIS);
  }

  /** Only the first line starts at the margin, so no message can pass for another entry. */
  List<String> lines() {
    return "%s %-5s %s: %s%s"
        .formatted(
            time,
            level,
            logger.substring(logger.lastIndexOf('.') + 1),
            message,
            trace == null ? "" : "\n" + trace)
        .replace("\t", "  ")
        .indent(2)
        .strip()
        .lines()
        .toList();
  }

  String json() {
    ObjectNode entry =
        JsonNodeFactory.instance
            .objectNode()
            .put("time", time.toString())
            .put("level", level)
            .put("logger", logger)
            .put("message", message);
    return (trace == null ? entry : entry.put("trace", trace)).toString();
  }
}
