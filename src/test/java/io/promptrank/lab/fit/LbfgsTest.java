package io.promptrank.lab.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class LbfgsTest {
  @Test
  void reachesTheEndOfALongNarrowValleyFarAboveZero() {
    double[] least =
        Lbfgs.minimise(
            p -> {
              double across = p[0] + p[1] - 2;
              double along = p[0] - p[1] - 8;
              return new Lbfgs.Probe(
                  p,
                  1e6 + 1e4 * across * across + along * along,
                  new double[] {2e4 * across + 2 * along, 2e4 * across - 2 * along});
            },
            2,
            1e-6);
    assertThat(least).containsExactly(new double[] {5, -3}, within(1e-3));
  }
}
