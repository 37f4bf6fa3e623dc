package io.promptrank.record.file;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads each line of some files as one record, as soon as it ends. Nothing is passed over, and
 * nothing waits for a later line. For one thread at a time.
 */
public final class Lines implements Closeable {
  /** {@code bytes} is null if it is over the limit. */
  public record Line(String location, byte @Nullable [] bytes, long length) {}

  private final Iterator<Path> files;
  private final InputStream standardInput;
  private final int maxBytes;
  private InputStream open = InputStream.nullInputStream();
  private String name = "";
  private long number;

  /** {@code -} stands for {@code standardInput}. */
  public Lines(List<Path> paths, InputStream standardInput, int maxBytes) throws IOException {
    this.files = InputFiles.expand(paths).iterator();
    this.standardInput = standardInput;
    this.maxBytes = maxBytes;
  }

  /** Null after the last. */
  public @Nullable Line next() throws IOException {
    int next = open.read();
    while (next < 0 && files.hasNext()) {
      begin(files.next());
      next = open.read();
    }
    if (next < 0) {
      return null;
    }
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    long length = 0;
    for (; next >= 0 && next != '\n'; next = open.read()) {
      if (++length <= maxBytes) {
        line.write(next);
      }
    }
    return new Line(name + ":" + ++number, length > maxBytes ? null : line.toByteArray(), length);
  }

  private void begin(Path file) throws IOException {
    close();
    boolean piped = file.equals(InputFiles.STANDARD_INPUT);
    name = piped ? "stdin" : file.toString();
    number = 0;
    open =
        new BufferedInputStream(
            piped ? CloseShieldInputStream.wrap(standardInput) : Files.newInputStream(file));
  }

  @Override
  public void close() throws IOException {
    open.close();
  }
}
