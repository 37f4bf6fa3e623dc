package io.promptrank.cli.options;

import io.promptrank.record.event.OffsetUnit;
import io.promptrank.record.event.OutputSettings;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that shape an event, wherever it goes. */
public final class EventOptions {
  public static final String ENRICH_FIELD = "promptrank";

  enum Emit {
    EVENT,
    ENRICHED
  }

  @Option(names = "--emit", paramLabel = "WHAT")
  Emit emit = Emit.EVENT;

  @Option(names = "--enrich-field", paramLabel = "NAME")
  public String enrichField = ENRICH_FIELD;

  @Option(names = "--carry", paramLabel = "PATH", split = ",")
  List<String> carry = new ArrayList<>();

  @Option(names = "--offset-unit", paramLabel = "UNIT")
  OffsetUnit offsetUnit = OffsetUnit.CODE_POINT;

  public OutputSettings settings() {
    return new OutputSettings(
        offsetUnit,
        carry.stream().map(String::strip).filter(path -> !path.isEmpty()).distinct().toList(),
        emit == Emit.ENRICHED ? enrichField : null);
  }
}
