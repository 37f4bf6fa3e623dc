package io.promptrank.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The three standard streams. Lines go out in UTF-8, whole and at once, from any thread, and none
 * can carry a command to the terminal.
 */
public final class Terminal {
  /** Whoever read the results has left, as {@code head} does. That is no failure. */
  public static final class ClosedPipeException extends RuntimeException {}

  /** Controls, line separators, and the marks that reorder the text around them. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

  private static final Pattern BETWEEN_BREAKS = Pattern.compile("[^\\t\\n]+");
  private static final String ERASE_LINE = "\r\033[K";

  private final InputStream in;
  private final OutputStream out;
  private final PrintStream err;
  private final boolean interactive;
  private boolean statusShown;
  private volatile boolean json;

  public Terminal(InputStream in, OutputStream out, OutputStream err, boolean interactive) {
    this.in = in;
    this.out = out;
    this.err = new PrintStream(err, true, UTF_8);
    this.interactive = interactive;
  }

  public static Terminal system() {
    // System.out would swallow a failed write.
    return new Terminal(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        !"dumb".equals(System.getenv("TERM")) && standardErrorIsTerminal());
  }

  // System.console() speaks for input and output, which are often redirected while this is not.
  private static boolean standardErrorIsTerminal() {
    try {
      return new ProcessBuilder("test", "-t", "2").inheritIO().start().onExit().join().exitValue()
          == 0;
    } catch (IOException e) {
      return false;
    }
  }

  public InputStream in() {
    return in;
  }

  /** Whether standard error can redraw a line. */
  boolean interactive() {
    return interactive && !json;
  }

  /**
   * Writes a line of results to standard output.
   *
   * @throws ClosedPipeException if nothing reads them any more
   */
  public void print(String line) {
    write(printable(line));
  }

  /** As {@link #print}, for CSV or HTML, which may hold tabs and line feeds. */
  public void printBlock(String block) {
    write(
        BETWEEN_BREAKS
            .matcher(block)
            .replaceAll(text -> Matcher.quoteReplacement(printable(text.group()))));
  }

  private synchronized void write(String text) {
    status("");
    try {
      out.write((text + "\n").getBytes(UTF_8));
      out.flush();
    } catch (IOException e) {
      if (String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("pipe")) {
        throw new ClosedPipeException();
      }
      throw new UncheckedIOException(
          new IOException("cannot write to standard output: " + e.getMessage(), e));
    }
  }

  public void logAs(LogEntry.Format format) {
    json = format == LogEntry.Format.JSON;
  }

  /** Writes a line to standard error. */
  public void note(String line) {
    say("INFO", "", line);
  }

  /** Writes a line to standard error, under the program's name. */
  public void error(String message) {
    say("ERROR", "promptrank: ", message);
  }

  private void say(String level, String prefix, String message) {
    if (!json) {
      writeError(prefix + message);
    } else if (!message.isBlank()) {
      log(new LogEntry(Instant.now(), level, "promptrank", message, null));
    }
  }

  synchronized void log(LogEntry entry) {
    (json ? List.of(entry.json()) : entry.lines()).forEach(this::writeError);
  }

  private synchronized void writeError(String line) {
    status("");
    err.print(printable(line) + "\n");
  }

  /** Shows a line until the next is written, where that is possible. An empty one removes it. */
  public synchronized void status(String line) {
    if (interactive() && (statusShown || !line.isEmpty())) {
      err.print(ERASE_LINE + printable(line));
      statusShown = !line.isEmpty();
    }
  }

  // The escapes are JSON's, so a line of JSON keeps its meaning.
  private static String printable(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(c -> Matcher.quoteReplacement("\\u%04X".formatted((int) c.group().charAt(0))));
  }
}
