package io.promptrank.kafka.service;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.kafka.KafkaStreamsMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.record.avro.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.apache.kafka.streams.KafkaStreams;
import org.jspecify.annotations.Nullable;

/** A service's health and metrics. It exists first, so that a slow start can be watched. */
public final class Monitor implements AutoCloseable {
  private final PrometheusMeterRegistry meters =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final JvmGcMetrics collections = new JvmGcMetrics();
  private final Health health;
  private final Optional<Registry> registry;
  private final OutcomeMeters outcomes;
  private @Nullable KafkaStreamsMetrics clients;
  private boolean closed;

  /** {@code stall} is how long lag without progress may last while the service counts as live. */
  public Monitor(ServiceSettings settings, WorkMetrics metrics, Duration stall) {
    meters.config().commonTags("application", settings.topics().applicationId());
    this.health = new Health(stall);
    this.registry = settings.formats().frames().registry();
    this.outcomes = new OutcomeMeters(meters);
    measureWork(metrics);
    measureProgress();
    measureProcess();
  }

  private void measureWork(WorkMetrics metrics) {
    for (WorkMetrics.Stage stage : WorkMetrics.Stage.values()) {
      counter(
          "promptrank.stage.seconds",
          "Time of all workers, by stage",
          () -> metrics.nanos(stage) / 1e9,
          "stage",
          stage.name().toLowerCase(Locale.ROOT));
    }
    counter("promptrank.work.seconds", "Time of all workers", () -> metrics.documentNanos() / 1e9);
    counter("promptrank.decoder.batches", "Calls of the decoder", metrics::decoderBatches);
    counter("promptrank.decoder.tokens", "Tokens in those calls", metrics::decoderTokens);
  }

  private void measureProgress() {
    Gauge.builder("promptrank.lag.records", health::lag)
        .description("Offsets that wait in this instance's partitions")
        .register(meters);
    counter("promptrank.committed.records", "Offsets committed there", health::committed);
    flag("promptrank.ready", "1 while ready", () -> health.notReady().isEmpty());
    String waiting = "1 while that is away";
    flag("promptrank.waiting", waiting, () -> health.last().kafkaAway(), "for", "kafka");
    flag("promptrank.waiting", waiting, this::isRegistryAway, "for", "registry");
  }

  private void measureProcess() {
    collections.bindTo(meters);
    new JvmMemoryMetrics().bindTo(meters);
    new JvmThreadMetrics().bindTo(meters);
    new ProcessorMetrics().bindTo(meters);
    new UptimeMetrics().bindTo(meters);
    Gauge.builder("process.resident.memory.bytes", Monitor::residentBytes)
        .description("Heap, model and all else; on Linux only")
        .register(meters);
  }

  private static double residentBytes() {
    try (Stream<String> lines = Files.lines(Path.of("/proc/self/status"))) {
      return lines
          .filter(line -> line.startsWith("VmRSS"))
          .mapToDouble(line -> 1024.0 * Long.parseLong(line.replaceAll("\\D", "")))
          .findFirst()
          .orElse(Double.NaN);
    } catch (IOException e) {
      return Double.NaN;
    }
  }

  // A meter holds its object weakly, and its function strongly.
  private void counter(String name, String meaning, DoubleSupplier total, String... tags) {
    FunctionCounter.builder(name, this, self -> total.getAsDouble())
        .description(meaning)
        .tags(tags)
        .register(meters);
  }

  private void flag(String name, String meaning, BooleanSupplier set, String... tags) {
    Gauge.builder(name, () -> set.getAsBoolean() ? 1 : 0)
        .description(meaning)
        .tags(tags)
        .register(meters);
  }

  /** Adds the metrics of its clients, once. Those that appear later follow within a minute. */
  synchronized void measure(KafkaStreams streams) {
    if (clients == null && !closed) {
      clients = new KafkaStreamsMetrics(streams);
      clients.bindTo(meters);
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

  /** In Prometheus's text format. */
  public String metrics() {
    return meters.scrape();
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (clients != null) {
      clients.close();
    }
    collections.close();
    meters.close();
  }
}
