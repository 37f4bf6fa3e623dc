package io.promptrank.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.extract.Pipeline;
import io.promptrank.metrics.Meters;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.record.RecordFormats;
import io.promptrank.record.event.OutputSettings;
import io.promptrank.record.input.InputSettings;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The API on a port of loopback, in this process. */
public final class TestServer implements AutoCloseable {
  static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final CompletableFuture<Boolean> stop = new CompletableFuture<>();
  private final Meters meters = new Meters("test", new WorkMetrics());
  private final Api api;
  private final Endpoints endpoints;
  private Closeable requests = () -> {};

  TestServer(ApiSettings settings) throws IOException {
    api = new Api(settings, meters);
    endpoints =
        new Endpoints("127.0.0.1", 0, new Probes(Optional::empty, api::notReady, meters), api);
  }

  public static TestServer of(Pipeline pipeline, String token, int queue) throws IOException {
    return new TestServer(
            new ApiSettings(
                RecordFormats.of(InputSettings.DEFAULT, OutputSettings.DEFAULT), token, queue))
        .open(pipeline);
  }

  TestServer open(Pipeline pipeline) {
    requests = api.openUntil(stop, pipeline);
    return this;
  }

  public String url() {
    return endpoints.url();
  }

  HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(url() + path));
  }

  /** An empty {@code type} sends none. */
  CompletableFuture<HttpResponse<String>> post(
      String query, String type, byte[] body, String... headers) {
    var request = request(Api.EXTRACT + query).POST(HttpRequest.BodyPublishers.ofByteArray(body));
    if (!type.isEmpty()) {
      request.header("Content-Type", type);
    }
    return send(headers.length == 0 ? request : request.headers(headers));
  }

  CompletableFuture<HttpResponse<String>> post(String type, String body) {
    return post("", type, body.getBytes(UTF_8));
  }

  HttpResponse<String> get(String path) {
    return send(request(path)).join();
  }

  /** Each response is held against the published description. */
  static CompletableFuture<HttpResponse<String>> send(HttpRequest.Builder request) {
    return CLIENT
        .sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
        .thenApply(OpenApi::checked);
  }

  /** A connection that has sent a request's head, and any part of its body. */
  Socket begin(String headers, String body) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), URI.create(url()).getPort());
    socket
        .getOutputStream()
        .write(
            ("POST /v1/extract HTTP/1.1\r\nHost: test\r\n" + headers + "\r\n\r\n" + body)
                .getBytes(UTF_8));
    return socket;
  }

  /** The value of the first series that begins so. */
  double metric(String series) {
    return meters
        .scrape()
        .lines()
        .filter(line -> line.startsWith("promptrank_" + series))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .findFirst()
        .orElseThrow();
  }

  @Override
  public void close() throws IOException {
    try (meters;
        endpoints) {
      requests.close();
    }
  }
}
