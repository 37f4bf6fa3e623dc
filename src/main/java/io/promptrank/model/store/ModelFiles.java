package io.promptrank.model.store;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The files of one version of one model, and the folders made from them. Thread-safe. */
public abstract sealed class ModelFiles permits FolderModel, HubModel {
  // No part starts with a dot, which rules out ".." and the cache's own working files.
  private static final Pattern NAME = Pattern.compile("\\w[\\w.+=-]*(/\\w[\\w.+=-]*)*");

  final Cache cache;

  /** Makes the contents of a derived folder. */
  @FunctionalInterface
  public interface Recipe {
    /** The folder is moved afterwards, so its files must not hold its path. */
    void writeInto(Path emptyFolder) throws IOException;
  }

  ModelFiles(Cache cache) {
    this.cache = cache;
  }

  /** The name and version, such as {@code google-t5/t5-base@a9723ea}. */
  public abstract String label();

  /** The label without its version. */
  public String name() {
    return label().replaceFirst("@[^@]*$", "");
  }

  /** Where a file is, or would be once it is fetched. */
  abstract Path place(String name);

  /** Whether a file is on this machine. */
  boolean isAtHand(String name) {
    return Files.exists(place(name));
  }

  /** Puts a missing file in its place, or says why it cannot. */
  abstract Path fetch(String name) throws IOException;

  /** This version's own folder in the cache, which need not exist yet. */
  abstract Path home();

  /**
   * A file such as {@code config.json}, downloaded on first need.
   *
   * @throws IOException with one line for the user, if the file cannot be had
   */
  public Path file(String name) throws IOException {
    return Files.isRegularFile(place(checked(name))) ? place(name) : fetch(name);
  }

  /** The one of two files that the model has. If it has neither, the failure names the first. */
  Path either(String name, String other) throws IOException {
    if (!isAtHand(name) && isAtHand(other)) {
      return file(other);
    }
    try {
      return file(name);
    } catch (ModelUnavailableException.MissingFile missing) {
      try {
        return file(other);
      } catch (ModelUnavailableException.MissingFile alsoMissing) {
        throw missing;
      }
    }
  }

  public static JsonNode json(Path file) throws IOException {
    try {
      return new ObjectMapper().readTree(file.toFile());
    } catch (JsonProcessingException e) {
      throw new IOException(file + " is not JSON. Fetch the model again.", e);
    }
  }

  /** The same, with each of the named collections replaced by its size, for a file of megabytes. */
  public static JsonNode outline(Path file, String... collections) throws IOException {
    try (JsonParser parser = new ObjectMapper().createParser(file.toFile())) {
      parser.nextToken();
      return outline(parser, Set.of(collections));
    } catch (JsonProcessingException e) {
      throw new IOException(file + " is not JSON. Fetch the model again.", e);
    }
  }

  private static JsonNode outline(JsonParser parser, Set<String> collections) throws IOException {
    ObjectNode outline = JsonNodeFactory.instance.objectNode();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      JsonToken first = parser.nextToken();
      if (first.isStructStart() && collections.contains(name)) {
        int size = 0;
        for (JsonToken next = parser.nextToken(); !next.isStructEnd(); next = parser.nextToken()) {
          size += next == JsonToken.FIELD_NAME ? 0 : 1;
          parser.skipChildren();
        }
        outline.put(name, size);
      } else {
        outline.set(
            name,
            first == JsonToken.START_OBJECT
                ? outline(parser, collections)
                : parser.readValueAsTree());
      }
    }
    return outline;
  }

  /**
   * A folder in the cache that the recipe fills once for this version of the model, however many
   * threads and processes ask. It appears whole or not at all. The name stands for the recipe, so
   * change it whenever the recipe's output changes.
   */
  public Path derived(String name, Recipe recipe) throws IOException {
    return cache.folder(home().resolve("derived").resolve(checked(name)), recipe);
  }

  /** A derived folder, if it has been made. */
  public Optional<Path> made(String name) {
    return Optional.of(home().resolve("derived").resolve(checked(name))).filter(Files::isDirectory);
  }

  private static String checked(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException("\"" + name + "\" is not a name inside a model's folder.");
    }
    return name;
  }
}
