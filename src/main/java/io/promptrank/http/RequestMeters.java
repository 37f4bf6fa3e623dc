package io.promptrank.http;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.promptrank.record.Reply;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Counts the API's requests and documents. */
final class RequestMeters {
  private static final Duration[] BUCKETS =
      LongStream.of(5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 15_000, 60_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private final MeterRegistry meters;
  private final Counter events;
  private final Counter refusals;

  RequestMeters(MeterRegistry meters, Admission admission) {
    this.meters = meters;
    this.events = documents("event");
    this.refusals = documents("refused");
    Gauge.builder("promptrank.http.queue", admission::accepted)
        .description("Requests that were accepted and are not yet answered")
        .register(meters);
    // Prometheus sees the first rise of a series only if it began at zero.
    IntStream.of(200, 429, 500).forEach(status -> timer(Api.EXTRACT, status));
  }

  private Counter documents(String outcome) {
    return Counter.builder("promptrank.http.documents")
        .description("Documents in requests, by outcome")
        .tag("outcome", outcome)
        .register(meters);
  }

  private Timer timer(String route, int status) {
    return Timer.builder("promptrank.http.requests")
        .description("From a request's headers to the end of its response")
        .tags("route", route, "status", String.valueOf(status))
        .serviceLevelObjectives(BUCKETS)
        .register(meters);
  }

  void count(Reply reply) {
    (reply instanceof Reply.Answer ? events : refusals).increment();
  }

  void time(String route, int status, long nanos) {
    timer(route, status).record(nanos, TimeUnit.NANOSECONDS);
  }
}
