package io.promptrank.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.extract.Pipeline;
import io.promptrank.metrics.Meters;
import io.promptrank.record.RecordOptions;
import io.promptrank.record.RecordProcessor;
import io.promptrank.record.Replies;
import io.promptrank.record.input.Faults;
import io.promptrank.record.input.InputSettings;
import java.io.Closeable;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.util.NanoTime;
import org.jspecify.annotations.Nullable;

/** The routes under {@code /v1}. They answer 503 but for the time of {@link #openUntil}. */
public final class Api {
  static final String EXTRACT = "/v1/extract";
  static final String HEAT_MAP = "/v1/heatmap";

  /** A body becomes a string and then a tree, so bodies get only this part of the heap. */
  private static final int HEAP_SHARE = 16;

  private record Running(Replies replies, Scheduler scheduler) {}

  private final ApiSettings settings;
  private final Admission admission;
  private final RequestMeters meters;
  private volatile @Nullable Running running;

  public Api(ApiSettings settings, Meters meters) {
    this.settings = settings;
    long room =
        Math.max(
            settings.formats().input().maxRecordBytes(),
            Runtime.getRuntime().maxMemory() / HEAP_SHARE);
    this.admission = new Admission(settings.queue(), room);
    this.meters = new RequestMeters(meters.registry(), admission);
  }

  /**
   * Accepts requests until {@code stop}. Closing the result waits for every request that was
   * accepted, so do that before closing the pipeline.
   */
  public Closeable openUntil(CompletableFuture<?> stop, Pipeline pipeline) {
    var unused = stop.thenRun(admission::stop);
    pipeline.warm();
    Scheduler scheduler = new Scheduler(pipeline.cores());
    running =
        new Running(new Replies(new RecordProcessor(settings.formats(), pipeline)), scheduler);
    return () -> {
      admission.stop();
      try (scheduler) {
        admission.awaitEmpty();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    };
  }

  public Optional<String> notReady() {
    return admission.isStopping()
        ? Optional.of("stopping")
        : running == null ? Optional.of("starting") : Optional.empty();
  }

  boolean needsToken() {
    return settings.token() != null;
  }

  void handle(String route, Request request, Response response, Callback done) {
    Request.addCompletionListener(
        request,
        failure ->
            meters.time(route, response.getStatus(), NanoTime.since(request.getHeadersNanoTime())));
    // A client that waits for its answer is not idle.
    request.addIdleTimeoutListener(timeout -> false);
    Admission.Ticket ticket = admission.ticket();
    Request.addCompletionListener(request, failure -> ticket.leave());
    CompletableFuture<?> answered;
    try {
      answered = answer(route, ticket, request, response, done);
    } catch (RuntimeException e) {
      answered = CompletableFuture.failedFuture(e);
    }
    var unused =
        answered.whenComplete(
            (sent, failure) -> {
              if (failure != null) {
                ticket.withdraw();
                Problem.of(failure)
                    .send(
                        response, Callback.from(() -> Upload.discard(request, done), done::failed));
              }
            });
  }

  private CompletableFuture<?> answer(
      String route, Admission.Ticket ticket, Request request, Response response, Callback done) {
    requireToken(request);
    Running now = running;
    if (now == null) {
      throw Problem.unavailable("The service is starting.");
    }
    InputSettings input = settings.formats().input();
    BodyType type = BodyType.of(request, input.charset());
    Exchange exchange =
        new Exchange(
            now.replies().with(options(request)),
            now.scheduler(),
            meters,
            route.equals(EXTRACT) ? Exchange.View.EVENT : Exchange.View.HEAT_MAP,
            response,
            done);
    admission.requireOpen();
    return Upload.read(request, ticket, input.maxRecordBytes())
        .thenCompose(
            body -> {
              ticket.enter(type.kind() == BodyType.Kind.BYTES);
              return exchange.answer(type, body);
            });
  }

  private void requireToken(Request request) {
    String token = settings.token();
    String given =
        Objects.requireNonNullElse(request.getHeaders().get(HttpHeader.AUTHORIZATION), "");
    String[] parts = given.strip().split(" +", 2);
    if (token != null
        && !(parts.length == 2
            && parts[0].equalsIgnoreCase("Bearer")
            && MessageDigest.isEqual(parts[1].getBytes(UTF_8), token.getBytes(UTF_8)))) {
      throw new Problem(
          401, "unauthorized", "Send the service's token, as \"Authorization: Bearer TOKEN\".");
    }
  }

  private static RecordOptions options(Request request) {
    Fields query;
    try {
      query = Request.extractQueryParameters(request);
    } catch (RuntimeException e) {
      throw Faults.invalidOption("the query is not UTF-8 in percent-encoding.");
    }
    return RecordOptions.ofParameters(query.toMultiMap());
  }
}
