package io.promptrank.model.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** A model's weights by name, from one safetensors file or from the shards that an index lists. */
public final class Checkpoint implements Closeable {
  private static final String WHOLE = "model.safetensors";
  private static final String INDEX = "model.safetensors.index.json";
  private static final String OUTPUT_LAYER = "lm_head.weight";

  /** Tied weights are saved once, under any of their names. */
  private static final List<String> EMBEDDINGS =
      List.of("shared.weight", "encoder.embed_tokens.weight", "decoder.embed_tokens.weight");

  /** BART and BERT have one where they were saved with an output layer. */
  private static final Pattern PREFIX = Pattern.compile("^(model|bert)\\.");

  private record Place(Safetensors shard, String name) {}

  private final String model;
  private final List<Safetensors> shards = new ArrayList<>();
  private final Map<String, Place> places = new HashMap<>();
  private long bytes;

  private Checkpoint(String model) {
    this.model = model;
  }

  public static Checkpoint open(ModelFiles files) throws IOException {
    Checkpoint checkpoint = new Checkpoint(files.label());
    try {
      for (Path file : shardsOf(files)) {
        checkpoint.add(file);
      }
      return checkpoint;
    } catch (IOException e) {
      checkpoint.close();
      throw e;
    }
  }

  /** Of one file. {@code name} is for messages. */
  static Checkpoint of(Path file, String name) throws IOException {
    Checkpoint checkpoint = new Checkpoint(name);
    checkpoint.add(file);
    return checkpoint;
  }

  private static List<Path> shardsOf(ModelFiles files) throws IOException {
    Path found = files.either(WHOLE, INDEX);
    if (found.endsWith(WHOLE)) {
      return List.of(found);
    }
    Set<String> names = new TreeSet<>();
    ModelFiles.json(found).path("weight_map").forEach(name -> names.add(name.asText()));
    List<Path> shards = new ArrayList<>();
    for (String name : names) {
      try {
        shards.add(files.file(name));
      } catch (IllegalArgumentException e) {
        throw new ModelUnavailableException("%s cannot be used: %s", found, e.getMessage());
      }
    }
    return shards;
  }

  private void add(Path file) throws IOException {
    Safetensors shard = new Safetensors(file);
    shards.add(shard);
    bytes += Files.size(file);
    for (String name : shard.names()) {
      // The first BERTs have older names for a norm's weights.
      String usual =
          PREFIX
              .matcher(name)
              .replaceFirst("")
              .replace("Norm.gamma", "Norm.weight")
              .replace("Norm.beta", "Norm.bias");
      places.put(usual, new Place(shard, name));
    }
  }

  public long bytes() {
    return bytes;
  }

  public String metadata(String key) {
    return shards.get(0).metadata(key);
  }

  public boolean has(String name) {
    return places.containsKey(name);
  }

  /** A matrix, or a vector as a matrix of one row. */
  public Matrix matrix(String name) throws IOException {
    Place place = places.get(name);
    if (place == null) {
      throw new ModelUnavailableException(
          "%s has no tensor %s, so it is not the whole model that its config.json describes."
              + " Choose another with --model.",
          model, name);
    }
    return place.shard().matrix(place.name());
  }

  public Matrix embeddings() throws IOException {
    return matrix(embeddingsName());
  }

  /** Fails unless a tensor has the size that the configuration gives it. */
  public void require(String name, int rows, int columns) throws IOException {
    Matrix found = matrix(name);
    if (found.rows() != rows || found.columns() != columns) {
      throw new ModelUnavailableException(
          "%s has a tensor %s of %d by %d, where its config.json says %d by %d. Take both files from one model.",
          model, name, found.rows(), found.columns(), rows, columns);
    }
  }

  public String embeddingsName() {
    return EMBEDDINGS.stream().filter(this::has).findFirst().orElse(OUTPUT_LAYER);
  }

  public Matrix outputLayer() throws IOException {
    return has(OUTPUT_LAYER) ? matrix(OUTPUT_LAYER) : embeddings();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(shards.toArray(Closeable[]::new));
  }
}
