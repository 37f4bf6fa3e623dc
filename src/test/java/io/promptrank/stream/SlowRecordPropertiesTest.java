package io.promptrank.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.streams.StreamsConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Asks Kafka Streams what each of its clients would be given. */
class SlowRecordPropertiesTest {
  private static final StreamSettings SETTINGS =
      StreamSettings.of("in", new Sink("out", 5_000_000), new Sink("dlq", 8000));

  @Test
  void pollsLittleAndGivesATransactionAMinute() {
    StreamsConfig config = config(SETTINGS, Map.of());

    assertThat(config.getString("processing.guarantee")).isEqualTo("exactly_once_v2");
    assertThat(consumer(config)).containsEntry("max.poll.records", 8);
    assertThat(config.getProducerConfigs("p"))
        .containsEntry("transaction.timeout.ms", "60000")
        .containsEntry("max.request.size", 5_000_000)
        .containsEntry("batch.size", 8000);
  }

  @Test
  void readsOnlyCommittedDocumentsUnderAtLeastOnceToo() {
    StreamsConfig config = config(SETTINGS.withGuarantee(Guarantee.AT_LEAST_ONCE), Map.of());

    assertThat(config.getString("processing.guarantee")).isEqualTo("at_least_once");
    assertThat(consumer(config)).containsEntry("isolation.level", "read_committed");
  }

  @Test
  void givesWayToTheOperatorWithOrWithoutAPrefix() {
    StreamsConfig config =
        config(
            SETTINGS, Map.of("consumer.max.poll.records", "1", "transaction.timeout.ms", "90000"));

    assertThat(consumer(config)).containsEntry("max.poll.records", "1");
    assertThat(config.getProducerConfigs("p")).containsEntry("transaction.timeout.ms", "90000");
  }

  @Test
  void worksAheadAfterTheOperatorsInterceptors() {
    StreamsConfig config = config(SETTINGS, Map.of("consumer.interceptor.classes", "a.Tracer"));

    assertThat(consumer(config))
        .containsEntry("interceptor.classes", "a.Tracer,io.promptrank.stream.WorkAheadInterceptor")
        .containsKey(WorkAheadInterceptor.WORK_AHEAD);
  }

  @ParameterizedTest
  @CsvSource({"1, 64, 60000", "9, 12, 60000", "29, 4, 60000", "40, 4, 80100"})
  void thePollShrinksAndThenTheTransactionGrowsWithADocumentsTime(
      int seconds, int records, long transaction) {
    assertThat(PollBudget.of(Duration.ofSeconds(seconds), 4, Guarantee.EXACTLY_ONCE, Map.of()))
        .isEqualTo(new PollBudget(records, transaction));
  }

  @Test
  void refusesKafkasOwnDefaultsWithTheArithmetic() {
    assertThatThrownBy(
            () ->
                config(
                    SETTINGS,
                    Map.of("max.poll.records", "1000", "producer.transaction.timeout.ms", "10000")))
        .hasMessageContainingAll(
            "1000 records",
            "4 cores is 250 rounds of up to 10000 ms: 2500000 ms",
            "half of 9900 ms (transaction.timeout.ms");
  }

  @ParameterizedTest
  @CsvSource({
    "transaction.timeout.ms, 20000",
    "commit.interval.ms, 45000",
    "main.consumer.max.poll.interval.ms, 19000",
    "consumer.max.poll.records, 9",
    "num.stream.threads, 64"
  })
  void refusesEachSettingThatCouldStall(String name, String value) {
    assertThatThrownBy(() -> config(SETTINGS, Map.of(name, value)))
        .hasMessageStartingWith("These settings could stall.");
  }

  @Test
  void withoutTransactionsOnlyThePollIntervalCounts() {
    StreamsConfig config =
        config(
            SETTINGS.withGuarantee(Guarantee.AT_LEAST_ONCE),
            Map.of("transaction.timeout.ms", "1", "max.poll.records", "60"));

    assertThat(consumer(config)).containsEntry("max.poll.records", "60");
  }

  private static StreamsConfig config(StreamSettings settings, Map<String, String> given) {
    Map<String, String> all = new HashMap<>(given);
    all.put("application.id", "app");
    all.put("bootstrap.servers", "127.0.0.1:1");
    try (var idle = new WorkAhead(input -> null, 1)) {
      return new StreamsConfig(
          SlowRecordProperties.of(
              settings,
              PollBudget.of(Duration.ofSeconds(10), 4, settings.guarantee(), all),
              idle,
              all));
    }
  }

  private static Map<String, Object> consumer(StreamsConfig config) {
    return config.getMainConsumerConfigs("app", "c", 1);
  }
}
