package io.promptrank.lab.evaluate;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.extract.candidate.GivenCandidate;
import io.promptrank.lab.labels.LabelledDocument;
import io.promptrank.lab.labels.Reporter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;

/**
 * Another program's work on the data: one file for all of it, or a folder with one for each data
 * file.
 */
final class GivenFiles<T> implements Closeable {
  private final Function<JsonNode, T> parse;
  private final Map<Path, Path> fileForData = new HashMap<>();
  private final Map<Path, LinesById<T>> opened = new LinkedHashMap<>();

  /** Fails at once if a file is missing. */
  private GivenFiles(Path given, List<Path> data, Function<JsonNode, T> parse) throws IOException {
    this.parse = parse;
    if (!Files.exists(given)) {
      throw new NoSuchFileException(given.toString());
    }
    boolean folder = Files.isDirectory(given);
    for (Path path : data) {
      Path file = folder ? given.resolve(String.valueOf(path.getFileName())) : given;
      if (folder && !Files.isRegularFile(file)) {
        throw new IOException(
            "%s has no file %s, to go with %s.".formatted(given, path.getFileName(), path));
      }
      fileForData.put(path, file);
    }
  }

  /** Lines of {@code {id, candidates: [[phrase, token index]]}}. */
  static GivenFiles<List<GivenCandidate>> candidates(Path given, List<Path> data)
      throws IOException {
    return new GivenFiles<>(given, data, line -> each(line, "candidates", GivenFiles::candidate));
  }

  /** Lines of {@code {id, keyphrases}}: strings, or objects with a text and perhaps a score. */
  static GivenFiles<List<Prediction.Scored>> predictions(Path given, List<Path> data)
      throws IOException {
    return new GivenFiles<>(given, data, line -> each(line, "keyphrases", GivenFiles::keyphrase));
  }

  T take(Path data, LabelledDocument document) throws IOException {
    Path file = requireNonNull(fileForData.get(data));
    if (!opened.containsKey(file)) {
      opened.put(file, new LinesById<>(file, parse));
    }
    return requireNonNull(opened.get(file)).take(document.id(), document.location());
  }

  void reportUnused(Reporter reporter) throws IOException {
    for (LinesById<T> lines : opened.values()) {
      lines.unused().ifPresent(reporter::warn);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(opened.values().toArray(Closeable[]::new));
  }

  private static <T> List<T> each(JsonNode line, String field, Function<JsonNode, T> parse) {
    if (!line.path(field).isArray()) {
      throw new IllegalArgumentException("expected an array in the field \"" + field + "\".");
    }
    return line.path(field).valueStream().map(parse).toList();
  }

  private static GivenCandidate candidate(JsonNode pair) {
    JsonNode position = pair.path(1);
    if (!pair.path(0).isTextual() || !position.isInt() || position.intValue() < 0) {
      throw new IllegalArgumentException(
          "a candidate must be a phrase and its token index, as in [\"heat pump\", 4].");
    }
    return new GivenCandidate(pair.path(0).asText(), position.intValue());
  }

  private static Prediction.Scored keyphrase(JsonNode phrase) {
    JsonNode text = phrase.isObject() ? phrase.path("text") : phrase;
    if (!text.isTextual()) {
      throw new IllegalArgumentException(
          "a keyphrase must be a string, or an object with a \"text\".");
    }
    return new Prediction.Scored(text.asText(), phrase.path("score").asDouble(Double.NaN));
  }
}
