package io.promptrank.http;

import java.io.Closeable;
import java.io.IOException;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/** The listening server. */
public final class Endpoints implements Closeable {
  private static final int THREADS = 12;
  private static final int CONNECTIONS = 4096;
  private static final int BACKLOG = 1024;
  private static final long IDLE_MS = 30_000;
  private static final long IDLE_MS_WHEN_FULL = 1000;

  private final Server server;
  private final ServerConnector connector;
  private final String host;

  /** Without an {@code api}, it serves the probes alone. */
  public Endpoints(String host, int port, Probes probes, @Nullable Api api) throws IOException {
    this.host = host;
    QueuedThreadPool threads = new QueuedThreadPool(THREADS, 4);
    threads.setName("promptrank-http");
    this.server = new Server(threads);
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    // Or a token would pass for an earlier one of its connection that differs only in case.
    http.setHeaderCacheCaseSensitive(true);
    this.connector = new ServerConnector(server, 0, 1, new HttpConnectionFactory(http));
    connector.setHost(host);
    connector.setPort(port);
    connector.setAcceptQueueSize(BACKLOG);
    connector.setIdleTimeout(IDLE_MS);
    server.addConnector(connector);
    NetworkConnectionLimit limit = new NetworkConnectionLimit(CONNECTIONS, server);
    limit.setEndPointIdleTimeout(IDLE_MS_WHEN_FULL);
    server.addBean(limit);
    server.setHandler(new Routes(probes, api));
    server.setErrorHandler(Endpoints::refuse);
    try {
      server.start();
    } catch (Exception e) {
      close();
      Throwable cause = ExceptionUtils.getRootCause(e);
      throw new IOException(Objects.requireNonNullElse(cause.getMessage(), "no such address"), e);
    }
  }

  /** Jetty's own page would quote the request. */
  private static boolean refuse(Request request, Response response, Callback done) {
    int status = response.getStatus();
    new Problem(
            status, status >= 500 ? "internal" : "malformed", HttpStatus.getMessage(status) + ".")
        .send(response, done);
    return true;
  }

  public String url() {
    return "http://"
        + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host)
        + ":"
        + connector.getLocalPort();
  }

  @Override
  public void close() {
    LifeCycle.stop(server);
  }
}
