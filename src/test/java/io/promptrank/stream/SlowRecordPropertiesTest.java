package io.promptrank.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.streams.StreamsConfig;
import org.junit.jupiter.api.Test;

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

  private static StreamsConfig config(StreamSettings settings, Map<String, String> given) {
    Map<String, String> all = new HashMap<>(given);
    all.put("application.id", "app");
    all.put("bootstrap.servers", "127.0.0.1:1");
    try (var idle = new WorkAhead(input -> null, 1, 1)) {
      return new StreamsConfig(SlowRecordProperties.of(settings, 4, idle, all));
    }
  }

  private static Map<String, Object> consumer(StreamsConfig config) {
    return config.getMainConsumerConfigs("app", "c", 1);
  }
}
