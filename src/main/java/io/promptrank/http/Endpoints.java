package io.promptrank.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.promptrank.kafka.service.Monitor;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves a monitor over HTTP. No answer holds anything from a document. */
public final class Endpoints implements Closeable {
  static {
    // Each connection takes a thread while it sends its request, so a silent one is dropped.
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "10");
    System.getProperties().putIfAbsent("jdk.httpserver.maxConnections", "200");
  }

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Monitor monitor;
  private final HttpServer server;
  private final String host;

  public Endpoints(InetSocketAddress address, Monitor monitor) throws IOException {
    this.monitor = monitor;
    this.host = address.getHostString();
    this.server = HttpServer.create(address, 0);
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  public String url() {
    return "http://"
        + (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      if (!exchange.getRequestMethod().matches("GET|HEAD")) {
        exchange.getResponseHeaders().set("Allow", "GET, HEAD");
        send(exchange, 405, "Use GET.\n");
        return;
      }
      switch (exchange.getRequestURI().getPath()) {
        case "/health/live" -> health(exchange, monitor.health().notLive());
        case "/health/ready" -> health(exchange, monitor.health().notReady());
        case "/metrics" -> send(exchange, 200, monitor.metrics());
        default -> send(exchange, 404, "Try /health/live, /health/ready or /metrics.\n");
      }
    }
  }

  private static void health(HttpExchange exchange, Optional<String> trouble) throws IOException {
    send(exchange, trouble.isEmpty() ? 200 : 503, trouble.orElse("ok") + "\n");
  }

  private static void send(HttpExchange exchange, int status, String text) throws IOException {
    byte[] body = text.getBytes(UTF_8);
    boolean head = exchange.getRequestMethod().equals("HEAD");
    exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
    exchange.sendResponseHeaders(status, head ? -1 : body.length);
    if (!head) {
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
