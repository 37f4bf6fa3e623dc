package io.promptrank.load;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.IOUtils;

/** Forwards one port on loopback to another. While it stalls, connections stay open and silent. */
final class StallingProxy implements AutoCloseable {
  private final ServerSocket listener;
  private final int target;
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private volatile CountDownLatch flowing = new CountDownLatch(0);

  StallingProxy(int port, int target) throws IOException {
    this.listener = new ServerSocket(port, 100, InetAddress.getLoopbackAddress());
    this.target = target;
    threads.execute(this::accept);
  }

  void stall() {
    flowing = new CountDownLatch(1);
  }

  /** What was held up arrives late, or with {@code cut} never. */
  void resume(boolean cut) {
    if (cut) {
      sockets.forEach(this::drop);
    }
    flowing.countDown();
  }

  private void accept() {
    while (!listener.isClosed()) {
      Socket client = null;
      try {
        client = listener.accept();
        join(client, new Socket(InetAddress.getLoopbackAddress(), target));
      } catch (IOException targetIsDown) {
        IOUtils.closeQuietly(client);
      }
    }
  }

  private void join(Socket client, Socket server) {
    sockets.addAll(List.of(client, server));
    threads.execute(() -> pump(client, server));
    threads.execute(() -> pump(server, client));
  }

  private void pump(Socket from, Socket to) {
    byte[] bytes = new byte[16 << 10];
    try {
      to.setTcpNoDelay(true);
      for (int count; (count = from.getInputStream().read(bytes)) >= 0; ) {
        flowing.await();
        to.getOutputStream().write(bytes, 0, count);
      }
    } catch (IOException | InterruptedException ended) {
      // Either way the other side must hear of it.
    } finally {
      drop(from);
      drop(to);
    }
  }

  private void drop(Socket socket) {
    sockets.remove(socket);
    IOUtils.closeQuietly(socket);
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(listener);
    resume(true);
    threads.shutdownNow();
  }
}
