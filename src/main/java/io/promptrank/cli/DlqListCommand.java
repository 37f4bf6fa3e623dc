package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.cli.options.DlqOptions;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.deadletter.DeadLetter;
import io.promptrank.kafka.deadletter.DeadLetterTopic;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "list")
final class DlqListCommand extends Subcommand {
  enum Format {
    TABLE,
    JSON
  }

  private static final int MAX_KEY_SHOWN = 60;

  @Mixin DlqOptions dlq = new DlqOptions();

  @Option(names = "--output-format", paramLabel = "FORMAT")
  Format format = Format.TABLE;

  private final Map<String, Long> counts = new TreeMap<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Topics topics = dlq.names.topics();
    try (DeadLetterTopic letters = new DeadLetterTopic(dlq.kafka.reach(), topics)) {
      long others = letters.forEach(this::take);
      String tally =
          counts.entrySet().stream()
              .map(count -> count.getValue() + " " + count.getKey())
              .collect(joining(", "));
      terminal.note(
          "Dead letters on \"%s\": %s."
                  .formatted(topics.deadLetters(), counts.isEmpty() ? "none" : tally)
              + (others == 0 ? "" : " Other records: " + others + "."));
    }
    return ExitCode.OK;
  }

  private void take(DeadLetterTopic.Entry entry) {
    DeadLetter letter = entry.letter();
    counts.merge(letter.code(), 1L, Long::sum);
    if (!dlq.wants(letter.code())) {
      return;
    }
    byte[] bytes = entry.record().key();
    String key = bytes == null ? null : new String(bytes, UTF_8);
    String time =
        Instant.ofEpochMilli(entry.record().timestamp()).truncatedTo(ChronoUnit.SECONDS).toString();
    if (format == Format.JSON) {
      ObjectNode json = JsonNodeFactory.instance.objectNode().put("time", time).put("key", key);
      json.putObject("source")
          .put("topic", letter.source().topic())
          .put("partition", letter.source().partition())
          .put("offset", letter.source().offset())
          .put("timestamp", letter.timestamp());
      json.put("error", letter.code())
          .put("message", letter.message())
          .put("payload_omitted", letter.omitted())
          .put("replayed", entry.replayed());
      terminal.print(json.toString());
      return;
    }
    terminal.print(
        String.join("  ", time, letter.source().toString(), letter.code())
            + (key == null
                ? ""
                : "  key " + key.substring(0, Math.min(key.length(), MAX_KEY_SHOWN)))
            + (letter.omitted() ? "  (value omitted)" : "")
            + (entry.replayed() ? "  (replayed)" : ""));
    terminal.print("  " + letter.message());
  }
}
