package io.promptrank.extract.score;

import java.util.List;
import java.util.stream.Stream;

/** The parts that a score is made of, with none left over. */
public record Breakdown(Rule rule, List<Part> parts) {
  /** How the parts make the score. */
  public enum Rule {
    /** Their sum is the log of the score's odds. */
    LOG_ODDS,
    /** Their product is the score. */
    PRODUCT
  }

  public record Part(Factor factor, double value) {}

  /** With one more part, unless that changes nothing. */
  public Breakdown with(Factor factor, double value) {
    return value == (rule == Rule.PRODUCT ? 1 : 0)
        ? this
        : new Breakdown(
            rule, Stream.concat(parts.stream(), Stream.of(new Part(factor, value))).toList());
  }
}
