package io.promptrank.model.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A proxy on loopback that takes every request to one port there. */
final class StubProxy implements AutoCloseable {
  /** The first line and the headers of each request. */
  final List<String> heads = new CopyOnWriteArrayList<>();

  private final ServerSocket server = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();

  StubProxy(StubHub target) throws IOException {
    int port = java.net.URI.create(target.address()).getPort();
    threads.execute(
        () -> {
          while (!server.isClosed()) {
            try (Socket client = server.accept();
                Socket hub = new Socket(InetAddress.getLoopbackAddress(), port)) {
              relay(client, hub);
            } catch (IOException ignored) {
              // One side hung up, or the test is over.
            }
          }
        });
  }

  String address() {
    return "127.0.0.1:" + server.getLocalPort();
  }

  private void relay(Socket client, Socket hub) throws IOException {
    String head = headOf(client.getInputStream());
    heads.add(head);
    if (head.startsWith("CONNECT")) {
      client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
    } else {
      hub.getOutputStream().write(head.getBytes(ISO_8859_1));
    }
    var unused =
        threads.submit(
            () -> {
              try (hub) {
                return client.getInputStream().transferTo(hub.getOutputStream());
              }
            });
    hub.getInputStream().transferTo(client.getOutputStream());
  }

  private static String headOf(InputStream request) throws IOException {
    StringBuilder head = new StringBuilder();
    for (int next = request.read(); next >= 0; next = request.read()) {
      if (head.append((char) next).indexOf("\r\n\r\n") >= 0) {
        break;
      }
    }
    return head.toString();
  }

  @Override
  public void close() throws IOException {
    server.close();
    threads.shutdownNow();
  }
}
