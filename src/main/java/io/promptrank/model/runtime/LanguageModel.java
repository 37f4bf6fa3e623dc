package io.promptrank.model.runtime;

import ai.onnxruntime.OrtSession;
import io.promptrank.model.graph.Architecture;
import io.promptrank.model.graph.Dimensions;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.graph.Graphs;
import io.promptrank.model.graph.Tensor.Longs;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An encoder-decoder model, ready to run. Thread-safe. */
public final class LanguageModel implements AutoCloseable {

  private final Architecture architecture;
  private final Dimensions size;
  private final Engine engine;
  private final WorkMetrics metrics;

  /** Null where the decoder's graph holds the encoder too. */
  private final @Nullable Session encoder;

  private final Session decoder;

  /** {@code cuda} is apart from the engine so that a CPU can check the GPU's graph. */
  LanguageModel(
      ModelFiles files, Engine engine, boolean cuda, Progress progress, WorkMetrics metrics)
      throws IOException {
    this.architecture = Architecture.of(files);
    this.size = architecture.size();
    this.engine = engine;
    this.metrics = metrics;
    Path folder =
        files.derived(
            "onnx-" + variant(), into -> Graphs.write(architecture, files, engine, into, progress));
    boolean whole = engine == Engine.CUDA;
    this.encoder = whole ? null : new Session(folder.resolve(Graphs.ENCODER), cuda);
    try {
      this.decoder = new Session(folder.resolve(whole ? Graphs.WHOLE : Graphs.DECODER), cuda);
    } catch (IOException e) {
      if (encoder != null) {
        encoder.close();
      }
      throw e;
    }
  }

  /** Loads the model, after building its graphs if the cache lacks them. */
  public static LanguageModel load(
      ModelFiles files, Engine engine, Progress progress, WorkMetrics metrics) throws IOException {
    return new LanguageModel(files, engine, engine == Engine.CUDA, progress, metrics);
  }

  /** How many tokens it has. */
  public int vocabulary() {
    return size.vocabulary();
  }

  /** The engine and the version of the graphs, which its numbers depend on. */
  public String variant() {
    return engine.code() + "-v" + Graphs.VERSION;
  }

  public Engine engine() {
    return engine;
  }

  /** On a slow core, for full windows and a decoder's nodes. */
  public Duration longestTime(int windows, int nodes) {
    long products =
        windows * size.encoderProducts(Architecture.MAX_SOURCE_TOKENS)
            + size.decoderProducts(nodes, nodes);
    return engine.slowestTime(products);
  }

  /** The token that the decoder starts from. */
  public int startToken() {
    return architecture.startToken();
  }

  /** The tokens that open a text, for the encoder and the decoder alike; T5 has none. */
  public int[] opening() {
    return architecture.opening();
  }

  /** The token that ends a text. */
  public int endToken() {
    return architecture.endToken();
  }

  /** Runs the encoder on at most {@link Architecture#MAX_SOURCE_TOKENS} tokens. */
  public Reading read(int[] source) {
    metrics.multiplied(size.encoderProducts(source.length));
    Longs tokens = Longs.vector(source);
    Session own = encoder;
    return own == null
        ? new Reading(Map.of("source", tokens))
        : new Reading(
            Map.of(),
            metrics.time(WorkMetrics.Stage.ENCODE, () -> own.run(Map.of("tokens", tokens))));
  }

  /** What the encoder made of one text. It holds native memory until it is closed. */
  public final class Reading implements AutoCloseable {
    private final Map<String, Longs> source;
    private final OrtSession.Result[] memory;

    private Reading(Map<String, Longs> source, OrtSession.Result... memory) {
      this.source = source;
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
      Map<String, Longs> inputs = new HashMap<>(source);
      inputs.put("tokens", Longs.vector(tokens));
      inputs.putAll(architecture.treeInputs(parents));
      inputs.put("rows", Longs.vector(rows));
      inputs.put("wanted", new Longs(wanted, nodes.length, 2));
      metrics.multiplied(size.decoderProducts(tokens.length, rows.length));
      metrics.decoded(tokens.length);
      return metrics.time(WorkMetrics.Stage.DECODE, () -> decoder.floats(inputs, memory));
    }

    @Override
    public void close() {
      Arrays.stream(memory).forEach(OrtSession.Result::close);
    }
  }

  @Override
  public void close() {
    try (encoder) {
      decoder.close();
    }
  }
}
