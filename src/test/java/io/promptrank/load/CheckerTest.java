package io.promptrank.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.document.Keyphrase;
import io.promptrank.load.Checker.Kind;
import io.promptrank.load.Checker.Seen;
import io.promptrank.stream.Guarantee;
import java.util.List;
import org.junit.jupiter.api.Test;

class CheckerTest {
  private static final List<Keyphrase> TEA =
      List.of(new Keyphrase("tea", "tea", 0.5, 1, List.of()));
  private static final Seen EVENT = new Seen(1, "a", Kind.EVENT, TEA);
  private static final Seen TOMBSTONE = new Seen(2, "a", Kind.TOMBSTONE, List.of());
  private static final Seen LETTER = new Seen(0, "a", Kind.DEAD_LETTER, List.of());

  @Test
  void passesOneOutcomeForEachInput() {
    assertThat(check(EVENT, TOMBSTONE, LETTER).keeps(Guarantee.EXACTLY_ONCE)).isTrue();
  }

  @Test
  void failsARepeatedEventUnderExactlyOnceAlone() {
    Checker.Findings findings = check(EVENT, EVENT, TOMBSTONE, LETTER);

    assertThat(findings).isEqualTo(new Checker.Findings(3, 0, 1, 0, 0, 0));
    assertThat(findings.keeps(Guarantee.EXACTLY_ONCE)).isFalse();
    assertThat(findings.keeps(Guarantee.AT_LEAST_ONCE)).isTrue();
  }

  @Test
  void failsEachOtherBreach() {
    assertThat(
            List.of(
                check(TOMBSTONE, LETTER),
                check(TOMBSTONE, EVENT, LETTER),
                check(TOMBSTONE, LETTER, new Seen(1, "a", Kind.DEAD_LETTER, List.of())),
                check(new Seen(1, "a", Kind.EVENT, List.of()), TOMBSTONE, LETTER),
                check(EVENT, TOMBSTONE, LETTER, new Seen(9, "aborted", Kind.EVENT, TEA))))
        .containsExactly(
            new Checker.Findings(3, 1, 0, 0, 0, 0),
            new Checker.Findings(3, 0, 0, 1, 0, 0),
            new Checker.Findings(3, 0, 0, 0, 1, 0),
            new Checker.Findings(3, 0, 0, 0, 0, 1),
            new Checker.Findings(3, 0, 0, 0, 0, 1))
        .noneMatch(findings -> findings.keeps(Guarantee.EXACTLY_ONCE));
  }

  private static Checker.Findings check(Seen... written) {
    return Checker.check(List.of(LETTER, EVENT, TOMBSTONE), List.of(written));
  }
}
