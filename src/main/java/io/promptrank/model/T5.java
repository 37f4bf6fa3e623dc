package io.promptrank.model;

import ai.onnxruntime.OrtSession;
import io.promptrank.model.Session.Longs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** A T5 model, ready to run. Thread-safe. */
public final class T5 implements AutoCloseable {
  /** The most tokens that the encoder reads, as in training. */
  public static final int MAX_SOURCE_TOKENS = 512;

  private final T5Config config;
  private final String variant;
  private final Session encoder;
  private final Session decoder;

  private T5(T5Config config, String variant, Session encoder, Session decoder) {
    this.variant = variant;
    this.config = config;
    this.encoder = encoder;
    this.decoder = decoder;
  }

  /** Loads the model, after building its graphs if the cache lacks them. */
  public static T5 load(ModelFiles files, boolean int8, Progress progress) throws IOException {
    T5Config config = T5Config.read(files.file("config.json"), files.label());
    String variant = (int8 ? "int8" : "fp32") + "-v" + T5Graphs.VERSION;
    Path folder =
        files.derived(
            "onnx-" + variant,
            into -> T5Graphs.write(config, files.file("model.safetensors"), int8, into, progress));
    Session encoder = new Session(folder.resolve(T5Graphs.ENCODER));
    try {
      return new T5(config, variant, encoder, new Session(folder.resolve(T5Graphs.DECODER)));
    } catch (IOException e) {
      encoder.close();
      throw e;
    }
  }

  /** The precision and the version of the graphs, which its numbers depend on. */
  public String variant() {
    return variant;
  }

  /** The token that the decoder starts from. */
  public int startToken() {
    return config.startToken();
  }

  /** The token that ends a text. */
  public int endToken() {
    return config.endToken();
  }

  /** Runs the encoder on at most {@link #MAX_SOURCE_TOKENS} tokens. */
  public Reading read(int[] source) {
    return new Reading(encoder.run(Map.of("tokens", Longs.vector(source))));
  }

  /** What the encoder made of one text. It holds native memory until it is closed. */
  public final class Reading implements AutoCloseable {
    private final OrtSession.Result memory;

    private Reading(OrtSession.Result memory) {
      this.memory = memory;
    }

    /**
     * Runs the decoder on a tree of tokens. A node sees its ancestors and no other node.
     *
     * @param parents each node's parent, or -1 for a root
     * @return for each {@code i}, the log-probability that {@code next[i]} follows {@code nodes[i]}
     */
    public float[] logProbs(int[] tokens, int[] parents, int[] nodes, int[] next) {
      int[] rows = Arrays.stream(nodes).sorted().distinct().toArray();
      long[] wanted = new long[2 * nodes.length];
      for (int i = 0; i < nodes.length; i++) {
        wanted[2 * i] = Arrays.binarySearch(rows, nodes[i]);
        wanted[2 * i + 1] = next[i];
      }
      return decoder.floats(
          Map.of(
              "tokens", Longs.vector(tokens),
              "buckets", buckets(parents),
              "rows", Longs.vector(rows),
              "wanted", new Longs(wanted, nodes.length, 2)),
          memory);
    }

    @Override
    public void close() {
      memory.close();
    }
  }

  private Longs buckets(int[] parents) {
    int size = parents.length;
    long[] buckets = new long[size * size];
    Arrays.fill(buckets, config.buckets());
    for (int node = 0; node < size; node++) {
      int distance = 0;
      for (int seen = node; seen >= 0; seen = parents[seen]) {
        buckets[node * size + seen] = config.decoderBucket(distance++);
      }
    }
    return new Longs(buckets, size, size);
  }

  @Override
  public void close() {
    try (encoder) {
      decoder.close();
    }
  }
}
