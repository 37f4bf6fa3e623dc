package io.promptrank.kafka.client;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.CorruptRecordException;
import org.apache.kafka.common.errors.InvalidPidMappingException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TransactionAbortableException;

/** Kafka wraps a failure in several layers, and only the innermost says what happened. */
public final class Causes {
  /** A broker was away for long, or the brokers have given up on a transaction or its producer. */
  private static final List<Class<?>> PASSING =
      List.of(
          RetriableException.class,
          InvalidTxnStateException.class,
          TransactionAbortableException.class,
          InvalidProducerEpochException.class,
          ProducerFencedException.class,
          InvalidPidMappingException.class,
          OutOfOrderSequenceException.class);

  private static final List<Class<?>> CORRUPT =
      List.of(KafkaException.class, InvalidRecordException.class, CorruptRecordException.class);

  private Causes() {}

  /** Whether new clients can be expected to succeed. */
  public static boolean isPassing(Throwable failure) {
    return PASSING.stream().anyMatch(kind -> kind.isInstance(ExceptionUtils.getRootCause(failure)));
  }

  /**
   * Whether a poll failed on a batch itself: one that is corrupt, or too large once decompressed.
   */
  public static boolean isUnreadableBatch(Throwable failure) {
    boolean fetched =
        Arrays.stream(failure.getStackTrace())
            .anyMatch(frame -> frame.getClassName().endsWith(".FetchCollector"));
    // A codec that cannot load is the machine's fault.
    return failure instanceof OutOfMemoryError
        || (fetched
            && CORRUPT.contains(failure.getClass())
            && ExceptionUtils.indexOfType(failure, LinkageError.class) < 0);
  }

  /** The innermost cause in one line. */
  public static String describe(Throwable failure) {
    Throwable root = ExceptionUtils.getRootCause(failure);
    // Our own messages are whole sentences.
    if (root.getClass() == IOException.class && root.getMessage() != null) {
      return root.getMessage().replaceFirst("\\.$", "");
    }
    String kind = root.getClass().getSimpleName();
    String message = root.getMessage();
    return message == null ? kind : message.lines().findFirst().orElse("") + " (" + kind + ")";
  }

  /** What to do about it, after a space; or nothing. */
  public static String advice(Throwable failure) {
    if (ExceptionUtils.indexOfType(failure, SaslAuthenticationException.class) >= 0) {
      return " Check the user and password in sasl.jaas.config, and sasl.mechanism.";
    } else if (ExceptionUtils.indexOfType(failure, SslAuthenticationException.class) >= 0) {
      return " Check ssl.truststore.location, and that the broker's certificate is for that host.";
    } else if (ExceptionUtils.indexOfType(failure, AuthorizationException.class) >= 0) {
      return " \"promptrank check\" lists the rights that are missing.";
    }
    return "";
  }
}
