package io.promptrank.http;

import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.NanoTime;

/**
 * The sender of a request that has been waiting {@code since} a time of {@link System#nanoTime}.
 */
record Client(Request request, long since) {
  /** Sooner than this, hardly any has given up, and the look is saved. */
  private static final long PATIENT_MS = 100;

  /** As nginx has it. Only the metrics see this status. */
  private static final int CLOSED_REQUEST = 499;

  /** Spares the work for one that has timed out, and perhaps sent its request again. */
  void requirePresent() {
    if (NanoTime.millisSince(since) >= PATIENT_MS && hasClosed()) {
      throw new Problem(
          CLOSED_REQUEST, "timeout", "The client closed its connection while it waited.");
    }
  }

  /**
   * Jetty does not watch a connection while its request waits. A read could take the next request's
   * bytes.
   */
  private boolean hasClosed() {
    SocketChannel channel =
        (SocketChannel)
            request.getConnectionMetaData().getConnection().getEndPoint().getTransport();
    try (Selector look = Selector.open()) {
      channel.register(look, SelectionKey.OP_READ);
      return look.selectNow() > 0 && channel.socket().getInputStream().available() == 0;
    } catch (IOException e) {
      return true;
    }
  }
}
