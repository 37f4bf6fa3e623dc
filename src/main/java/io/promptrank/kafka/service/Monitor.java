package io.promptrank.kafka.service;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.kafka.KafkaStreamsMetrics;
import io.promptrank.metrics.Meters;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.record.avro.Registry;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.streams.KafkaStreams;
import org.jspecify.annotations.Nullable;

/** A service's health and metrics. It exists first, so that a slow start can be watched. */
public final class Monitor implements AutoCloseable {
  private final Meters meters;
  private final Health health;
  private final Optional<Registry> registry;
  private final OutcomeMeters outcomes;
  private @Nullable KafkaStreamsMetrics clients;
  private boolean closed;

  /** {@code stall} is how long lag without progress may last while the service counts as live. */
  public Monitor(ServiceSettings settings, WorkMetrics metrics, Duration stall) {
    this.meters = new Meters(settings.topics().applicationId(), metrics);
    this.health = new Health(stall);
    this.registry = settings.formats().frames().registry();
    this.outcomes = new OutcomeMeters(meters.registry());
    measureProgress();
  }

  private void measureProgress() {
    Gauge.builder("promptrank.lag.records", health::lag)
        .description("Offsets that wait in this instance's partitions")
        .register(meters.registry());
    meters.counter("promptrank.committed.records", "Offsets committed there", health::committed);
    meters.flag("promptrank.ready", "1 while ready", () -> health.notReady().isEmpty());
    String waiting = "1 while that is away";
    meters.flag("promptrank.waiting", waiting, () -> health.last().kafkaAway(), "for", "kafka");
    meters.flag("promptrank.waiting", waiting, this::isRegistryAway, "for", "registry");
  }

  /** Adds the metrics of its clients, once. Those that appear later follow within a minute. */
  synchronized void measure(KafkaStreams streams) {
    if (clients == null && !closed) {
      clients = new KafkaStreamsMetrics(streams);
      clients.bindTo(meters.registry());
    }
  }

  public Health health() {
    return health;
  }

  OutcomeMeters outcomes() {
    return outcomes;
  }

  boolean isRegistryAway() {
    return registry.map(Registry::isAway).orElse(false);
  }

  public Meters meters() {
    return meters;
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (clients != null) {
      clients.close();
    }

    meters.close();
  }
}
