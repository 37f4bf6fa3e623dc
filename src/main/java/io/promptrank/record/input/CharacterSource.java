package io.promptrank.record.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file's characters, with line numbers. It waits for no more input than a question needs. */
public final class CharacterSource {
  public static final int END = -1;

  /**
   * Stands for bytes that do not decode, so that they spoil one record and not the whole file. No
   * valid input decodes to half a surrogate pair.
   */
  static final char UNDECODABLE = '\uDFFF';

  private static final int CHUNK = 8192;

  private final Reader reader;
  private final char[] chunk = new char[CHUNK];
  private final StringBuilder ahead = new StringBuilder();
  private int position;
  private long line = 1;
  private char previous;
  private boolean ended;

  public CharacterSource(InputStream bytes, Charset charset) throws IOException {
    reader = Characters.reader(bytes, charset);
  }

  /** The line of the next character. */
  public long line() {
    return line;
  }

  public int peek() throws IOException {
    return position < ahead.length() || readAhead() ? ahead.charAt(position) : END;
  }

  /** Takes the character that {@link #peek} has shown. */
  public char take() {
    char next = ahead.charAt(position++);
    if (next == '\r' || (next == '\n' && previous != '\r')) {
      line++;
    }
    previous = next;
    return next;
  }

  /** Takes the next character if it is {@code expected}. */
  public boolean skip(char expected) throws IOException {
    boolean found = peek() == expected;
    if (found) {
      take();
    }
    return found;
  }

  /** The next characters, as far as they have arrived; none only at the end. */
  public String opening() throws IOException {
    return peek() == END ? "" : ahead.substring(position);
  }

  public boolean opensWith(Pattern opening) throws IOException {
    while (true) {
      Matcher matcher = opening.matcher(ahead).region(position, ahead.length());
      boolean found = matcher.lookingAt();
      if (!matcher.hitEnd() || ahead.length() - position >= CHUNK || !readAhead()) {
        return found;
      }
    }
  }

  private boolean readAhead() throws IOException {
    int count = ended ? END : reader.read(chunk);
    ended = count == END;
    if (!ended) {
      ahead.delete(0, position).append(chunk, 0, count);
      position = 0;
    }
    return !ended;
  }
}
