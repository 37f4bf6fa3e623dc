package io.promptrank.service;

import static org.apache.kafka.streams.CloseOptions.GroupMembershipOperation.LEAVE_GROUP;
import static org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse.SHUTDOWN_CLIENT;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.avro.Registry;
import io.promptrank.stream.KeyphraseTopology;
import io.promptrank.stream.OutcomeListener;
import io.promptrank.stream.Sink;
import io.promptrank.stream.StreamSettings;
import io.promptrank.stream.UnprocessedRecordException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;

/** The running topology. Close it before its extractor. */
public final class KeyphraseService implements AutoCloseable {
  /** How long a stop waits for the records in hand, before it abandons them. */
  private static final Duration FINISHING = Duration.ofSeconds(3);

  private static final Duration CLOSING = Duration.ofSeconds(8);
  private static final long LOOK_EVERY_MS = 500;

  private final Prepared prepared;
  private final KeyphraseTopology topology;
  private final KafkaStreams streams;
  private final OutcomeLog outcomes;
  private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
  private final BrokerWatch watch;
  private volatile boolean abandoning;

  private KeyphraseService(
      Prepared prepared, KeyphraseTopology topology, KafkaStreams streams, OutcomeLog outcomes)
      throws IOException {
    this.watch = BrokerWatch.start(prepared.cluster);
    this.prepared = prepared;
    this.topology = topology;
    this.streams = streams;
    this.outcomes = outcomes;
  }

  /** A service whose topics exist. It needs no model yet, so mistakes show before a download. */
  public static final class Prepared {
    private final Cluster cluster;
    private final ServiceSettings settings;
    private final TopicAdmin.Topic input;
    private final TopicAdmin.Topic retries;
    private final StreamSettings stream;

    private Prepared(
        Cluster cluster,
        ServiceSettings settings,
        TopicAdmin.Topic input,
        TopicAdmin.Topic retries,
        StreamSettings stream) {
      this.retries = retries;
      this.cluster = cluster;
      this.settings = settings;
      this.input = input;
      this.stream = stream;
    }

    /** The topics and the cluster, for a person to read. */
    public String route() {
      return "\"%s\" to \"%s\" at %s"
          .formatted(input.name(), settings.topics().output(), cluster.servers());
    }

    /** Refuses the settings that {@link #start} would, and starts nothing. */
    public void check(KeyphraseExtractor extractor) throws IOException {
      try (var topology = new KeyphraseTopology(extractor, stream, new OutcomeListener() {})) {
        var unused = new StreamsConfig(topology.properties(properties()));
      } catch (IllegalArgumentException | KafkaException e) {
        throw new IOException(e.getMessage(), e);
      }
    }

    private Map<String, String> properties() {
      Map<String, String> properties = new HashMap<>(cluster.properties());
      properties.put(StreamsConfig.APPLICATION_ID_CONFIG, settings.topics().applicationId());
      return properties;
    }

    public KeyphraseService start(KeyphraseExtractor extractor) throws IOException {
      settings.formats().frames().registry().ifPresent(Registry::waitWithoutEnd);
      var outcomes = new OutcomeLog();
      var topology = new KeyphraseTopology(extractor, stream, outcomes);
      try {
        var streams = new KafkaStreams(topology.topology(), topology.properties(properties()));
        return new KeyphraseService(this, topology, streams, outcomes).started();
      } catch (KafkaException | IllegalArgumentException e) {
        topology.close();
        throw new IOException("Kafka Streams did not start: " + Causes.describe(e), e);
      }
    }

    /** Makes a new application id begin there. False if the id has offsets, which are kept. */
    public boolean place(StartPosition from) throws IOException {
      try (GroupOffsets offsets = offsets(input)) {
        return offsets.place(from);
      } catch (KafkaException e) {
        throw cluster.failure("store the first offsets", e);
      }
    }

    private GroupOffsets offsets(TopicAdmin.Topic... topics) {
      return new GroupOffsets(cluster, settings.topics().applicationId(), List.of(topics));
    }
  }

  /** Creates the topics that are missing, and reads the limits of those that are not. */
  public static Prepared prepare(Cluster cluster, ServiceSettings settings)
      throws IOException, InterruptedException {
    try (TopicAdmin topics = new TopicAdmin(cluster, settings.limit())) {
      TopicAdmin.Topic input = topics.input(settings.topics().input());
      int ceiling = cluster.maxRequestBytes(settings.limit());
      Sink events = sink(topics.output(settings.topics().output(), input), ceiling);
      TopicAdmin.Topic letters = topics.deadLetters(settings.topics().deadLetters(), input);
      Sink deadLetters = sink(letters, ceiling);
      TopicAdmin.Topic retries = topics.retries(settings.topics().retries(), input, letters);
      return new Prepared(
          cluster,
          settings,
          input,
          retries,
          StreamSettings.of(input.name(), events, deadLetters)
              .withRetryTopic(retries.name())
              .withGuarantee(settings.guarantee())
              .withFormats(settings.formats()));
    }
  }

  private static Sink sink(TopicAdmin.Topic topic, int ceiling) throws IOException {
    try {
      return new Sink(topic.name(), Math.min(topic.maxBatchBytes(), ceiling));
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private KeyphraseService started() {
    streams.setUncaughtExceptionHandler(this::onThreadFailure);
    streams.setStateListener(
        (state, previous) -> {
          if (state == KafkaStreams.State.ERROR && !abandoning) {
            failure.complete(new IllegalStateException("no stream thread is left"));
          }
        });
    streams.start();
    return this;
  }

  private StreamThreadExceptionResponse onThreadFailure(Throwable cause) {
    if (abandoning) {
      return SHUTDOWN_CLIENT;
    }
    // A broker that was away for too long, as a rule. A new thread starts from the last commit.
    if (Causes.root(cause) instanceof RetriableException) {
      return StreamThreadExceptionResponse.REPLACE_THREAD;
    }
    failure.complete(cause);
    return SHUTDOWN_CLIENT;
  }

  /**
   * Waits for {@code stop}.
   *
   * @throws IOException if a fault in the environment stops the service first
   */
  public void runUntil(CompletableFuture<?> stop) throws IOException {
    CompletableFuture.anyOf(stop, failure).join();
    requireRunning();
  }

  /**
   * As {@link #runUntil}, but it also returns once all that the input holds now is committed, and
   * tells whether it is.
   */
  public boolean runUntilEndOr(CompletableFuture<?> stop) throws IOException {
    CompletableFuture<Object> over = CompletableFuture.anyOf(stop, failure);
    try (GroupOffsets offsets = prepared.offsets(prepared.input, prepared.retries)) {
      offsets.markEnd();
      while (!offsets.caughtUp()) {
        if (over.isDone()) {
          requireRunning();
          return false;
        }
        over.copy().completeOnTimeout(false, LOOK_EVERY_MS, TimeUnit.MILLISECONDS).join();
      }
    } catch (KafkaException e) {
      throw prepared.cluster.failure("read the input's offsets", e);
    }
    return true;
  }

  /** Throws if a fault in the environment has stopped the service. */
  public void requireRunning() throws IOException {
    if (failure.isDone()) {
      Throwable cause = failure.join();
      throw new IOException(
          "The service has stopped: " + Causes.describe(cause) + recordInHand(cause), cause);
    }
  }

  // A record that fails at every start holds up its partition, so the operator must be able to find
  // it.
  private static String recordInHand(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof UnprocessedRecordException record) {
        return ". It was at " + record.position() + ", which is read again at the next start.";
      }
    }
    return "";
  }

  public long deadLetters() {
    return outcomes.deadLetters();
  }

  /** How many outcomes of each kind there have been, for a person to read. */
  public String summary() {
    return outcomes.summary();
  }

  /**
   * Commits the records in hand, or abandons them if they take long, and leaves the group, so that
   * others take over at once.
   *
   * @throws IOException if that takes too long, as it does without a broker
   */
  @Override
  public void close() throws IOException {
    close(CLOSING);
  }

  void close(Duration patience) throws IOException {
    CompletableFuture.delayedExecutor(FINISHING.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
        .execute(
            () -> {
              abandoning = true;
              topology.abandon();
            });
    watch.close();
    try (topology) {
      if (!streams.close(
          CloseOptions.groupMembershipOperation(LEAVE_GROUP).withTimeout(patience))) {
        throw new IOException(
            "The service did not stop within %d s; check that Kafka is reachable."
                    .formatted(patience.toSeconds())
                + " Records that were not committed are read again at the next start.");
      }
    }
  }
}
