package io.promptrank.cli;

import io.promptrank.eval.LinesById;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The files that go with the data: one for all of it, or a folder with one for each data file. */
final class Companions<T> implements Closeable {
  @FunctionalInterface
  interface Format<T> {
    LinesById<T> open(Path file) throws IOException;
  }

  private final Format<T> format;
  private final Map<Path, Path> fileForData = new HashMap<>();
  private final Map<Path, LinesById<T>> opened = new LinkedHashMap<>();

  /** Fails at once if a file is missing. */
  Companions(Path given, List<Path> data, Format<T> format) throws IOException {
    this.format = format;
    if (!Files.exists(given)) {
      throw new NoSuchFileException(given.toString());
    }
    for (Path path : data) {
      Path file = given;
      if (Files.isDirectory(given)) {
        file = given.resolve(String.valueOf(path.getFileName()));
        if (!Files.isRegularFile(file)) {
          throw new IOException(
              "%s has no file %s, to go with %s.".formatted(given, path.getFileName(), path));
        }
      }
      fileForData.put(path, file);
    }
  }

  T take(Path data, String id, String location) throws IOException {
    Path file = Objects.requireNonNull(fileForData.get(data));
    LinesById<T> lines = opened.get(file);
    if (lines == null) {
      lines = format.open(file);
      opened.put(file, lines);
    }
    return lines.take(id, location);
  }

  void reportUnused(Terminal terminal) throws IOException {
    for (LinesById<T> lines : opened.values()) {
      lines.unused().ifPresent(terminal::error);
    }
  }

  @Override
  public void close() throws IOException {
    for (LinesById<T> lines : opened.values()) {
      lines.close();
    }
  }
}
