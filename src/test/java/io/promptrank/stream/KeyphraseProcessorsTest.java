package io.promptrank.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.document.Document;
import io.promptrank.kafka.client.PollBudget;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.LogAndFailProcessingExceptionHandler;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyphraseProcessorsTest {
  @AutoClose private static KeyphraseExtractor extractor;

  @BeforeAll
  static void open() throws IOException {
    extractor = KeyphraseExtractor.builder().model("none").build();
  }

  @Test
  void groupingByKeyAfterwardsNeedsNoRepartition() {
    var builder = new StreamsBuilder();
    builder.<String, String>stream("articles")
        .processValues(KeyphraseProcessors.extracting(extractor, Document::of))
        .groupByKey()
        .count();

    assertThat(builder.build().describe().subtopologies()).hasSize(1);
  }

  @Test
  void shrinksThePollOfDocumentsAloneAndLeavesTheGuarantee() {
    StreamsConfig config = config(Map.of());

    assertThat(config.getMainConsumerConfigs("app", "c", 1)).containsEntry("max.poll.records", 16);
    assertThat(config.getRestoreConsumerConfigs("r")).containsEntry("max.poll.records", "1000");
    assertThat(config.getString("processing.guarantee")).isEqualTo("at_least_once");
  }

  @Test
  void givesATransactionAMinute() {
    assertThat(config(Map.of("processing.guarantee", "exactly_once_v2")).getProducerConfigs("p"))
        .containsEntry("transaction.timeout.ms", "60000");
  }

  @Test
  void givesWayToTheUsersValuesOfAnyType() {
    StreamsConfig config =
        config(
            Map.of(
                "consumer.max.poll.records",
                2,
                "processing.exception.handler",
                LogAndFailProcessingExceptionHandler.class));

    assertThat(config.getMainConsumerConfigs("app", "c", 1)).containsEntry("max.poll.records", 2);
    assertThat(config.getClass("processing.exception.handler"))
        .isEqualTo(LogAndFailProcessingExceptionHandler.class);
  }

  @Test
  void refusesKafkasOwnPollSize() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> config(Map.of("max.poll.records", 1000)))
        .withMessageStartingWith("These settings could stall.");
  }

  // Half of a minute holds three documents of nine seconds.
  @ParameterizedTest
  @CsvSource({"1, 3", "4, 3", "12, 1"})
  void aStreamThreadHasOneCoreAtMost(String threads, int records) {
    var given = Map.of("processing.guarantee", "exactly_once_v2", "num.stream.threads", threads);

    assertThat(PollBudget.onStreamThreads(Duration.ofSeconds(9), 4, given).records())
        .isEqualTo(records);
  }

  private static StreamsConfig config(Map<String, ?> own) {
    Properties defaults = new Properties();
    defaults.putAll(Map.of("application.id", "app", "bootstrap.servers", "127.0.0.1:1"));
    Properties given = new Properties(defaults);
    given.putAll(own);
    return new StreamsConfig(KeyphraseProcessors.properties(extractor, given));
  }
}
