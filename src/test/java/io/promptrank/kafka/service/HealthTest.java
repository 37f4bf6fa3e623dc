package io.promptrank.kafka.service;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.kafka.service.Health.Look;
import io.promptrank.kafka.service.Health.Phase;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class HealthTest {
  private static final Look STALLED = new Look(false, false, 40, 0, Duration.ZERO);

  private final Health health = new Health(Duration.ofMinutes(5));

  @Test
  void isLiveAtOnceAndReadyFromTheFirstRunUntilTheStop() {
    health.enter(Phase.REBALANCING);
    assertThat(health.notLive()).isEmpty();
    assertThat(health.notReady()).contains("starting");

    health.enter(Phase.RUNNING);
    health.enter(Phase.REBALANCING);
    assertThat(health.notReady()).isEmpty();

    health.enter(Phase.STOPPING);
    health.enter(Phase.RUNNING);
    assertThat(health.notReady()).contains("stopping");
  }

  @Test
  void lagWithoutProgressFailsAfterTheLimitUntilThereIsSome() {
    minutes(5, Phase.RUNNING, STALLED);
    assertThat(health.notLive()).isEmpty();
    minutes(1, Phase.RUNNING, STALLED);
    assertThat(health.notLive()).contains("40 records wait, and none was committed for 360 s");
    minutes(1, Phase.RUNNING, new Look(false, false, 39, 1, Duration.ZERO));
    assertThat(health.notLive()).isEmpty();
  }

  @Test
  void anIdleTopicAndALongRebalanceAreNoStall() {
    minutes(60, Phase.RUNNING, Look.NONE);
    minutes(60, Phase.REBALANCING, STALLED);

    assertThat(health.notLive()).isEmpty();
    assertThat(health.notReady()).contains("rebalancing for 3600 s");
  }

  @Test
  void aLagThatCannotBeReadKeepsItsLastFigureAndIsNoStall() {
    minutes(1, Phase.RUNNING, STALLED);
    minutes(60, Phase.RUNNING, new Look(false, false, Look.UNKNOWN, 0, Duration.ZERO));

    assertThat(health.lag()).isEqualTo(40);
    assertThat(health.notLive()).isEmpty();
  }

  @Test
  void rebalancingAgainAndAgainDoesNotHideAStall() {
    for (int round = 0; round < 6; round++) {
      minutes(1, Phase.RUNNING, STALLED);
      minutes(1, Phase.REBALANCING, STALLED);
    }

    assertThat(health.notLive()).isPresent();
  }

  @Test
  void aWaitForTheRegistryOrKafkaIsLiveButNotReadyAndIsNotHeldAgainstItAfterwards() {
    Duration hour = Duration.ofHours(1);
    minutes(60, Phase.RUNNING, new Look(false, true, 40, 0, hour));
    assertThat(health.notLive()).isEmpty();
    assertThat(health.notReady()).contains("waiting for the schema registry");
    minutes(60, Phase.RUNNING, new Look(true, false, 40, 0, hour));
    assertThat(health.notReady()).contains("waiting for Kafka");
    minutes(1, Phase.RUNNING, new Look(false, false, 40, 0, hour));
    assertThat(health.notLive()).isEmpty();
  }

  @Test
  void aStuckThreadFailsAlthoughOthersHaveTakenItsPartitions() {
    minutes(6, Phase.RUNNING, new Look(false, false, 0, 100, Duration.ofMinutes(6)));

    assertThat(health.notLive()).contains("a stream thread has not polled for 360 s");
  }

  @Test
  void aDeadThreadFailsForGood() {
    health.enter(Phase.FAILED);
    minutes(1, Phase.RUNNING, Look.NONE);

    assertThat(health.notLive()).contains("it has failed, and is stopping");
  }

  private void minutes(int count, Phase phase, Look look) {
    health.enter(phase);
    for (int i = 0; i < count; i++) {
      health.observe(look, Duration.ofMinutes(1));
    }
  }
}
