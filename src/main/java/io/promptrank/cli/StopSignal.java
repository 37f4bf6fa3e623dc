package io.promptrank.cli;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jline.utils.Signals;

/**
 * Turns SIGTERM and Ctrl-C into a request to stop. A second signal ends the process at once.
 *
 * <p>A shutdown hook would not do: hooks run together, so ONNX Runtime's own would release its
 * environment under the documents in hand.
 */
public final class StopSignal implements AutoCloseable {
  private final CompletableFuture<Boolean> received = new CompletableFuture<>();
  private final Map<String, Object> previousHandlers = new HashMap<>();

  private StopSignal() {}

  /** Takes over the two signals until one arrives or this is closed. */
  public static StopSignal listen() {
    StopSignal signal = new StopSignal();
    signal.register();
    return signal;
  }

  private synchronized void register() {
    for (String name : List.of("TERM", "INT")) {
      previousHandlers.put(name, Signals.register(name, this::receive));
    }
  }

  private void receive() {
    close();
    received.complete(true);
  }

  public CompletableFuture<?> received() {
    return received;
  }

  public boolean isReceived() {
    return received.isDone();
  }

  @Override
  public synchronized void close() {
    previousHandlers.forEach(Signals::unregister);
    previousHandlers.clear();
  }
}
