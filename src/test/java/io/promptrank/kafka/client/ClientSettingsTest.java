package io.promptrank.kafka.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.promptrank.stream.WorkAheadInterceptor;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.streams.StreamsConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Asks Kafka Streams what each of its clients would be given. */
class ClientSettingsTest {
  private static final String ONCE = StreamsConfig.EXACTLY_ONCE_V2;

  @Test
  void pollsLittleAndGivesATransactionAMinute() {
    StreamsConfig config = config(ONCE, Map.of());

    assertThat(config.getString("processing.guarantee")).isEqualTo("exactly_once_v2");
    assertThat(consumer(config)).containsEntry("max.poll.records", 8);
    assertThat(config.getProducerConfigs("p"))
        .containsEntry("transaction.timeout.ms", "60000")
        .containsEntry("max.request.size", 5_000_000)
        .containsEntry("batch.size", 8000);
  }

  @Test
  void readsOnlyCommittedDocumentsUnderAtLeastOnceToo() {
    StreamsConfig config = config(StreamsConfig.AT_LEAST_ONCE, Map.of());

    assertThat(config.getString("processing.guarantee")).isEqualTo("at_least_once");
    assertThat(consumer(config)).containsEntry("isolation.level", "read_committed");
  }

  @Test
  void givesWayToTheOperatorWithOrWithoutAPrefix() {
    StreamsConfig config =
        config(ONCE, Map.of("consumer.max.poll.records", "1", "transaction.timeout.ms", "90000"));

    assertThat(consumer(config)).containsEntry("max.poll.records", "1");
    assertThat(config.getProducerConfigs("p")).containsEntry("transaction.timeout.ms", "90000");
  }

  @Test
  void worksAheadAfterTheOperatorsInterceptors() {
    StreamsConfig config = config(ONCE, Map.of("consumer.interceptor.classes", "a.Tracer"));

    assertThat(consumer(config))
        .containsEntry("interceptor.classes", "a.Tracer,io.promptrank.stream.WorkAheadInterceptor");
  }

  @ParameterizedTest
  @CsvSource({"1, 64, 60000", "9, 12, 60000", "29, 4, 60000", "40, 4, 80100"})
  void thePollShrinksAndThenTheTransactionGrowsWithADocumentsTime(
      int seconds, int records, long transaction) {
    assertThat(PollBudget.of(Duration.ofSeconds(seconds), 4, ONCE, Map.of()))
        .isEqualTo(new PollBudget(records, transaction));
  }

  @Test
  void refusesKafkasOwnDefaultsWithTheArithmetic() {
    assertThatThrownBy(
            () ->
                config(
                    ONCE,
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
    assertThatThrownBy(() -> config(ONCE, Map.of(name, value)))
        .hasMessageStartingWith("These settings could stall.");
  }

  @Test
  void withoutTransactionsOnlyThePollIntervalCounts() {
    StreamsConfig config =
        config(
            StreamsConfig.AT_LEAST_ONCE,
            Map.of("transaction.timeout.ms", "1", "max.poll.records", "60"));

    assertThat(consumer(config)).containsEntry("max.poll.records", "60");
  }

  private static StreamsConfig config(String guarantee, Map<String, String> given) {
    Map<String, String> all = new HashMap<>(given);
    all.put("application.id", "app");
    all.put("bootstrap.servers", "127.0.0.1:1");
    PollBudget budget = PollBudget.of(Duration.ofSeconds(10), 4, guarantee, all);
    return new StreamsConfig(
        new ClientSettings(all)
            .streams(
                guarantee,
                budget,
                ClientSettings.sizes(8000, 5_000_000),
                WorkAheadInterceptor.class));
  }

  private static Map<String, Object> consumer(StreamsConfig config) {
    return config.getMainConsumerConfigs("app", "c", 1);
  }
}
