package io.promptrank.cli;

import java.text.DecimalFormat;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** One task's progress: a bar or a count on a terminal, and elsewhere a plain line now and then. */
final class Meter implements AutoCloseable {
  static final long UNKNOWN = -1;

  private static final int WIDTH = 79;
  private static final int REDRAW_MILLIS = 200;
  private static final long LINE_NANOS = TimeUnit.SECONDS.toNanos(10);

  private final Terminal terminal;
  private final String task;
  private final long total;
  private final String unit;
  private final @Nullable ProgressBar bar;
  private long lastLine = System.nanoTime();
  private boolean closed;

  /** {@code total} may be {@link #UNKNOWN}, and {@code unit} follows each number as it is. */
  Meter(Terminal terminal, String task, long total, String unit) {
    this.terminal = terminal;
    this.task = task;
    this.total = total;
    this.unit = unit;
    bar =
        terminal.interactive() && total != UNKNOWN
            ? ProgressBar.builder()
                .setTaskName(task)
                .setInitialMax(total)
                .setUnit(unit, 1)
                .showSpeed(new DecimalFormat("0.0"))
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(REDRAW_MILLIS)
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                .build()
            : null;
  }

  void update(long done) {
    if (bar != null) {
      bar.stepTo(done);
    } else if (terminal.interactive()) {
      draw(count(done));
    } else if (System.nanoTime() - lastLine >= LINE_NANOS) {
      lastLine = System.nanoTime();
      terminal.note(count(done));
    }
  }

  private String count(long done) {
    return task + ": " + done + (total == UNKNOWN ? "" : " of " + total) + unit;
  }

  // The bar draws from a thread of its own, which may come once more after it is closed.
  private synchronized void draw(String line) {
    terminal.status(closed ? "" : line);
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
    synchronized (this) {
      closed = true;
      terminal.status("");
    }
  }
}
