package io.promptrank.record.input;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a row keeps the parts of its document. Each is a dotted path. */
public record FieldPaths(
    String id, String title, List<String> texts, @Nullable String language, String options) {
  public static final FieldPaths DEFAULT =
      new FieldPaths("id", "title", List.of("text"), null, "options");

  public FieldPaths {
    Stream.of(id, title, options).forEach(path -> requireNonNull(path, "path"));
    texts = List.copyOf(texts).stream().distinct().toList();
    if (texts.isEmpty()) {
      throw new IllegalArgumentException("at least one text field is needed");
    }
  }

  /** Those that a document's result depends on. */
  public Stream<String> ofDocument() {
    return Stream.concat(texts.stream(), Stream.of(title, options));
  }
}
