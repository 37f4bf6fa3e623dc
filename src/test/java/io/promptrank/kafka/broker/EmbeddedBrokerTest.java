package io.promptrank.kafka.broker;

import static org.assertj.core.api.Assertions.assertThatIOException;

import io.promptrank.kafka.client.RecordLimit;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedBrokerTest {
  @Test
  void aSecondBrokerCannotTakeTheFolder(@TempDir Path data) throws IOException {
    try (BrokerFolder taken = BrokerFolder.take(data)) {
      assertThatIOException()
          .isThrownBy(() -> EmbeddedBroker.start(0, data, RecordLimit.DEFAULT))
          .withMessageStartingWith("Another broker is using " + data);
    }
  }
}
