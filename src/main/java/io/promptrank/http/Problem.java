package io.promptrank.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.Reply;
import io.promptrank.record.json.Json;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Why a request has no result. Its message never quotes a document. */
final class Problem extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final Logger LOG = LoggerFactory.getLogger(Problem.class);

  private final int status;
  private final String code;
  private final String detail;

  Problem(int status, String code, String detail) {
    super(detail, null, false, false);
    this.status = status;
    this.code = code;
    this.detail = detail;
  }

  static Problem busy() {
    return new Problem(429, "busy", "The queue is full. Try again shortly.");
  }

  static Problem unavailable(String reason) {
    return new Problem(503, "unavailable", reason);
  }

  /** It logs any failure that is not the client's doing. */
  static Problem of(Throwable failure) {
    Throwable cause =
        failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
    if (cause instanceof Problem own) {
      return own;
    } else if (cause instanceof InvalidDocumentException fault) {
      return new Problem(400, fault.code(), String.valueOf(fault.getMessage()));
    } else if (cause instanceof UncheckedIOException) {
      LOG.warn("A request failed: {}", ExceptionUtils.getRootCauseMessage(cause));
      return unavailable("The schema registry or a disk has failed. The service's log says how.");
    }
    // Its message may quote the document.
    LOG.error(
        "A request failed with {} at {}",
        cause.getClass().getName(),
        Stream.of(cause.getStackTrace()).limit(5).toList());
    return new Problem(500, "internal", "The service failed on this document. Its log says where.");
  }

  Reply.Refusal refusal(String id) {
    return new Reply.Refusal(id, code, detail);
  }

  void send(Response response, Callback done) {
    if (status == HttpStatus.TOO_MANY_REQUESTS_429
        || status == HttpStatus.SERVICE_UNAVAILABLE_503) {
      response.getHeaders().put(HttpHeader.RETRY_AFTER, "1");
    } else if (status == HttpStatus.UNAUTHORIZED_401) {
      response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
    }
    // "detail" is RFC 9457's name, and "message" that of a batch's refusals.
    JsonNode body =
        Json.object()
            .put("title", HttpStatus.getMessage(status))
            .put("status", status)
            .put("detail", detail)
            .put("error", code)
            .put("message", detail);
    response.setStatus(status);
    new Payload("application/problem+json", Json.bytes(body)).send(response, done);
  }
}
