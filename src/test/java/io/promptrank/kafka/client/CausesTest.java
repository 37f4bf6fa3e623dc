package io.promptrank.kafka.client;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.streams.errors.StreamsException;
import org.junit.jupiter.api.Test;

class CausesTest {
  @Test
  void aTransactionThatTheBrokersGaveUpIsPassingAndARefusalIsNot() {
    assertThat(Causes.isPassing(new StreamsException(new InvalidTxnStateException("")))).isTrue();
    assertThat(Causes.isPassing(new StreamsException(new TopicAuthorizationException(""))))
        .isFalse();
  }
}
