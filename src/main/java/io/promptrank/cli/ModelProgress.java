package io.promptrank.cli;

import org.jspecify.annotations.Nullable;

/** Names each slow step in getting a model ready, and shows how far it has come. */
final class ModelProgress implements AutoCloseable {
  private static final long MEGABYTE = 1_000_000;

  private final Terminal terminal;
  private String task = "";
  private @Nullable Meter meter;

  ModelProgress(Terminal terminal) {
    this.terminal = terminal;
  }

  synchronized void report(String task, long doneBytes, long totalBytes) {
    if (!task.equals(this.task)) {
      close();
      this.task = task;
      terminal.note(task + (totalBytes >= MEGABYTE ? " (" + totalBytes / MEGABYTE + " MB)" : ""));
    }
    if (doneBytes == totalBytes) {
      close();
    } else if (doneBytes >= MEGABYTE) {
      if (meter == null) {
        long total = totalBytes < 0 ? Meter.UNKNOWN : totalBytes / MEGABYTE;
        meter = new Meter(terminal, "  so far", total, " MB");
      }
      meter.update(doneBytes / MEGABYTE);
    }
  }

  @Override
  public synchronized void close() {
    if (meter != null) {
      meter.close();
      meter = null;
    }
  }
}
