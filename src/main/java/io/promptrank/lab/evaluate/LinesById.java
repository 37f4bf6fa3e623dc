package io.promptrank.lab.evaluate;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JSON file with a line for each document, in any order. It is read only as far as the line that
 * is asked for, so a file in the documents' order is never held in memory. For one thread at a
 * time.
 */
public final class LinesById<T> implements Closeable {
  private record Line<T>(String id, T value) {}

  // Python writes NaN for a score that is not a number.
  private static final ObjectReader JSON =
      new JsonMapper().readerFor(JsonNode.class).with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS);

  private final Path file;
  private final Function<JsonNode, T> parse;
  private final MappingIterator<JsonNode> lines;
  private final ListMultimap<String, T> passed = LinkedListMultimap.create();

  /** {@code parse} refuses a line with an {@link IllegalArgumentException}. */
  LinesById(Path file, Function<JsonNode, T> parse) throws IOException {
    this.file = file;
    this.parse = parse;
    try {
      this.lines = JSON.readValues(file.toFile());
    } catch (JacksonException e) {
      throw notJson(e);
    }
  }

  /**
   * The next line with this id. Each line is given once.
   *
   * @param place where the document is, for the message if it has no line
   */
  public T take(String id, String place) throws IOException {
    while (!passed.containsKey(id)) {
      Line<T> line = next();
      if (line == null) {
        String advice =
            firstPassed()
                .map(" It has others, such as \"%s\". Check the file and --id-field."::formatted)
                .orElse(" To use only the first documents, give --limit.");
        throw new IOException(
            "%s has no line with the id \"%s\", for %s.%s".formatted(file, id, place, advice));
      }
      passed.put(line.id(), line.value());
    }
    return passed.get(id).remove(0);
  }

  /** Reads to the end, and describes the lines that no document took, if there are any. */
  public Optional<String> unused() throws IOException {
    Optional<String> example = firstPassed();
    long count = passed.size();
    for (Line<T> line = next(); line != null; line = next()) {
      example = example.isPresent() ? example : Optional.of(line.id());
      count++;
    }
    String amount = count == 1 ? "1 line matches" : count + " lines match";
    return example.map(
        id -> "%s: %s no document, starting with the id \"%s\".".formatted(file, amount, id));
  }

  private Optional<String> firstPassed() {
    return passed.keySet().stream().findFirst();
  }

  private @Nullable Line<T> next() throws IOException {
    int number = 0;
    try {
      if (!lines.hasNextValue()) {
        return null;
      }
      number = lines.getParser().currentTokenLocation().getLineNr();
      JsonNode line = lines.nextValue();
      if (line == null || !line.hasNonNull("id") || line.path("id").isContainerNode()) {
        throw new IllegalArgumentException("expected an object with an \"id\".");
      }
      return new Line<>(line.path("id").asText(), parse.apply(line));
    } catch (JacksonException e) {
      throw notJson(e);
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ":" + number + ": " + e.getMessage(), e);
    }
  }

  private IOException notJson(JacksonException e) {
    String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
    // What follows a colon in Jackson's message is advice for programmers.
    String cause = String.valueOf(e.getOriginalMessage()).split(": ", 2)[0];
    return new IOException(file + line + ": not valid JSON. " + cause + ".", e);
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
