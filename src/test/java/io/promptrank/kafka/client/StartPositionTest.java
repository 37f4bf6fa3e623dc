package io.promptrank.kafka.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class StartPositionTest {
  @Test
  void readsADateAsMidnightInUtcAndATimeByItsOffset() {
    var midnight = new StartPosition.At(Instant.parse("2026-03-01T00:00:00Z"));

    assertThat(StartPosition.parse("2026-03-01")).isEqualTo(midnight);
    assertThat(StartPosition.parse("2026-03-01T02:00:00+02:00")).isEqualTo(midnight);
  }

  @Test
  void namesTheChoicesForAnythingElse() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> StartPosition.parse("yesterday"))
        .withMessageContaining("'yesterday' is not earliest, latest or a time");
  }
}
