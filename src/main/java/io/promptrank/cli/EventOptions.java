package io.promptrank.cli;

import io.promptrank.codec.OffsetUnit;
import io.promptrank.codec.OutputSettings;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that shape an event, wherever it goes. */
final class EventOptions {
  static final String ENRICH_FIELD = "promptrank";

  enum Emit {
    EVENT,
    ENRICHED
  }

  @Option(
      names = "--emit",
      paramLabel = "WHAT",
      description =
          "event, or enriched: the input's row in JSON with the event added. Default: event.")
  Emit emit = Emit.EVENT;

  @Option(
      names = "--enrich-field",
      paramLabel = "NAME",
      description = "The event's field in an enriched row. Default: ${DEFAULT-VALUE}.")
  String enrichField = ENRICH_FIELD;

  @Option(
      names = "--carry",
      paramLabel = "PATH",
      split = ",",
      description = "Fields to copy into the event's metadata.")
  List<String> carry = new ArrayList<>();

  @Option(
      names = "--offset-unit",
      paramLabel = "UNIT",
      description = "code-point (as in Python) or utf16 (Java, JavaScript). Default: code-point.")
  OffsetUnit offsetUnit = OffsetUnit.CODE_POINT;

  OutputSettings settings() {
    return new OutputSettings(
        offsetUnit,
        carry.stream().map(String::strip).filter(path -> !path.isEmpty()).distinct().toList(),
        emit == Emit.ENRICHED ? enrichField : null);
  }
}
