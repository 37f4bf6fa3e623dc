package io.promptrank.cli;

import io.promptrank.codec.OffsetUnit;
import picocli.CommandLine.Option;

/** The options that shape an event, wherever it goes. */
final class EventOptions {
  @Option(
      names = "--offset-unit",
      paramLabel = "UNIT",
      description = "code-point (as in Python) or utf16 (Java, JavaScript). Default: code-point.")
  OffsetUnit offsetUnit = OffsetUnit.CODE_POINT;
}
