package io.promptrank.cli.console;

import io.promptrank.lab.labels.Reporter;
import io.promptrank.model.store.Progress;
import java.text.DecimalFormat;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * The progress of one task after another: a bar or a count on a terminal, and elsewhere a plain
 * line now and then.
 */
public final class ProgressDisplay implements Progress, Reporter, AutoCloseable {
  public static final long UNKNOWN = -1;

  private static final long MEGABYTE = 1_000_000;
  private static final int WIDTH = 79;
  private static final int REDRAW_MILLIS = 200;
  private static final long LINE_NANOS = TimeUnit.SECONDS.toNanos(10);

  private final Terminal terminal;
  private String task = "";
  private volatile @Nullable ProgressBar bar;
  private long lastLine;

  public ProgressDisplay(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Names each slow step in getting a model ready, and shows how far it has come. */
  @Override
  public synchronized void report(String task, long doneBytes, long totalBytes) {
    if (begins(task)) {
      terminal.note(task + (totalBytes >= MEGABYTE ? " (" + totalBytes / MEGABYTE + " MB)" : ""));
    }
    if (doneBytes == totalBytes) {
      close();
    } else if (doneBytes >= MEGABYTE) {
      show(
          "  so far",
          doneBytes / MEGABYTE,
          totalBytes < 0 ? UNKNOWN : totalBytes / MEGABYTE,
          " MB");
    }
  }

  @Override
  public synchronized void documents(String task, long done, long total) {
    begins(task);
    if (done == total) {
      close();
    } else {
      show(task, done, total, " documents");
    }
  }

  @Override
  public void warn(String message) {
    terminal.error(message);
  }

  private boolean begins(String next) {
    if (next.equals(task)) {
      return false;
    }
    close();
    task = next;
    lastLine = System.nanoTime();
    return true;
  }

  private void show(String label, long done, long total, String unit) {
    String count = label + ": " + done + (total == UNKNOWN ? "" : " of " + total) + unit;
    if (terminal.interactive() && total != UNKNOWN) {
      bar = (bar == null ? newBar(label, total, unit) : bar).stepTo(done);
    } else if (terminal.interactive()) {
      terminal.status(count);
    } else if (System.nanoTime() - lastLine >= LINE_NANOS) {
      lastLine = System.nanoTime();
      terminal.note(count);
    }
  }

  private ProgressBar newBar(String label, long total, String unit) {
    return ProgressBar.builder()
        .setTaskName(label)
        .setInitialMax(total)
        .setUnit(unit, 1)
        .showSpeed(new DecimalFormat("0.0"))
        .setStyle(ProgressBarStyle.ASCII)
        .setUpdateIntervalMillis(REDRAW_MILLIS)
        .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
        .build();
  }

  // The bar draws from a thread of its own, which may come once more after it is closed.
  private void draw(String line) {
    synchronized (terminal) {
      terminal.status(bar == null ? "" : line);
    }
  }

  /** Removes what is shown. Another task may follow. */
  @Override
  public synchronized void close() {
    ProgressBar shown = bar;
    bar = null;
    if (shown != null) {
      shown.close();
    }
    terminal.status("");
  }
}
