package io.promptrank.model.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A hub on loopback whose every file holds {@link #CONTENT}, with faults to order. */
final class StubHub implements AutoCloseable {
  static final String CONTENT = "hello world\n";
  static final String SHA_256 = "a948904f2f0f479b8f8197694b30184b0d2ed1c1cd2a1ec0fb85d299a192a447";
  static final String GIT_ID = "3b18e512dba79e4c8300dd08aeb37f8e728b8dad";
  static final String COMMIT = "1234567aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa";

  record Request(String path, String range, String authorization) {}

  final List<Request> requests = new CopyOnWriteArrayList<>();
  volatile String head = COMMIT;

  private final Queue<HttpHandler> script = new ConcurrentLinkedQueue<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  StubHub() throws IOException {
    this(HttpServer.create());
  }

  StubHub(HttpServer server) throws IOException {
    this.server = server;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Answers the next requests in these ways, and later ones as usual. */
  void next(HttpHandler... answers) {
    script.addAll(List.of(answers));
  }

  static HttpHandler answer(int status, String body, String... headers) {
    return exchange -> {
      for (int i = 0; i < headers.length; i += 2) {
        exchange.getResponseHeaders().set(headers[i], headers[i + 1]);
      }
      exchange.sendResponseHeaders(status, body.isEmpty() ? -1 : body.length());
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    };
  }

  /** Promises the rest of the file, sends so many bytes of it, and hangs up. */
  static HttpHandler cutAfter(int bytes) {
    return exchange -> send(exchange, bytes);
  }

  static HttpHandler stallAfter(int bytes) {
    return exchange -> {
      send(exchange, bytes);
      try {
        Thread.sleep(Long.MAX_VALUE);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    };
  }

  private void handle(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getRawPath();
    requests.add(
        new Request(
            path,
            exchange.getRequestHeaders().getFirst("Range"),
            exchange.getRequestHeaders().getFirst("Authorization")));
    HttpHandler scripted = script.poll();
    if (scripted != null) {
      scripted.handle(exchange);
    } else if (path.startsWith("/api/")) {
      answer(200, "{\"sha\": \"" + head + "\"}").handle(exchange);
    } else {
      send(exchange, CONTENT.length());
    }
    // Throws if the body is short, and the server then drops the connection.
    exchange.getResponseBody().close();
  }

  private static void send(HttpExchange exchange, int atMost) throws IOException {
    String range = exchange.getRequestHeaders().getFirst("Range");
    int from = range == null ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
    int size = CONTENT.length();
    exchange.getResponseHeaders().set("X-Linked-ETag", '"' + SHA_256 + '"');
    if (range != null) {
      exchange
          .getResponseHeaders()
          .set("Content-Range", "bytes " + from + "-" + (size - 1) + "/" + size);
    }
    exchange.sendResponseHeaders(range == null ? 200 : 206, size - from);
    exchange.getResponseBody().write(CONTENT.getBytes(UTF_8), from, Math.min(atMost, size - from));
    exchange.getResponseBody().flush();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
