package io.promptrank.load;

import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.function.Failable;

/** Calls a service's HTTP API on loopback. */
final class ApiClient {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).executor(Runnable::run).build();
  private final int port;
  private final String token;

  ApiClient(int port, String token) {
    this.port = port;
    this.token = token;
  }

  void awaitReady(Program service) {
    await()
        .atMost(Duration.ofMinutes(3))
        .failFast(service::requireAlive)
        .ignoreExceptions()
        .until(() -> get("/health/ready").statusCode() == 200);
  }

  HttpResponse<String> get(String path) {
    return Failable.get(
        () -> http.send(request(path).build(), HttpResponse.BodyHandlers.ofString()));
  }

  HttpResponse<String> post(String body) {
    return Failable.get(() -> http.send(extraction(body), HttpResponse.BodyHandlers.ofString()));
  }

  CompletableFuture<HttpResponse<String>> postAsync(String body) {
    return http.sendAsync(extraction(body), HttpResponse.BodyHandlers.ofString());
  }

  /** The body of a response that must be 200. */
  String extract(String body) {
    HttpResponse<String> response = post(body);
    if (response.statusCode() != 200) {
      throw new IllegalStateException(response.body());
    }
    return response.body();
  }

  private HttpRequest extraction(String body) {
    return request("/v1/extract")
        .header("Authorization", "Bearer " + token)
        .POST(HttpRequest.BodyPublishers.ofString(body))
        .build();
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
  }
}
