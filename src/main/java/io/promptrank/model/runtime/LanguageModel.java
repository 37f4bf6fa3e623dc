package io.promptrank.model.runtime;

import ai.onnxruntime.OrtSession;
import com.google.common.collect.Lists;
import com.google.common.primitives.Floats;
import io.promptrank.model.graph.Architecture;
import io.promptrank.model.graph.Batching;
import io.promptrank.model.graph.Dimensions;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.graph.Graphs;
import io.promptrank.model.graph.Rows;
import io.promptrank.model.graph.Tensor;
import io.promptrank.model.graph.Tensor.Longs;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.ModelUnavailableException;
import io.promptrank.model.store.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An encoder-decoder model, ready to run. Thread-safe. */
public final class LanguageModel implements AutoCloseable {

  /**
   * One call of the decoder, on a tree of tokens. A node sees its ancestors and no other node. It
   * asks, for each {@code i}, the log-probability that {@code next[i]} follows {@code nodes[i]}.
   *
   * @param parents each node's parent, or -1 for a root
   */
  public record Query(int[] tokens, int[] parents, int[] nodes, int[] next) {}

  /** Only one with a single query shares a run. */
  private record Question(int[] source, List<Query> queries) {}

  private final Batcher<Question, float[]> batcher;
  private final Architecture architecture;
  private final Dimensions size;
  private final Engine engine;
  private final int version;
  private final Batching batching;
  private final WorkMetrics metrics;

  /** Null where the decoder's graph holds the encoder too. */
  private final @Nullable Session encoder;

  private final Session decoder;

  /** {@code cuda} is apart from the engine so that a CPU can check the GPU's graph. */
  LanguageModel(
      ModelFiles files,
      Engine engine,
      boolean cuda,
      Progress progress,
      Turns turns,
      WorkMetrics metrics)
      throws IOException {
    this.architecture = Architecture.of(files);
    this.size = architecture.size();
    this.engine = engine;
    this.batcher = new Batcher<>(engine, Batcher.DECODER_ROWS, turns, this::run);
    this.metrics = metrics;
    Path folder;
    int version = Graphs.VERSION;
    try {
      folder =
          files.derived(
              "onnx-" + variant(version),
              into -> Graphs.write(architecture, files, engine, into, progress));
    } catch (ModelUnavailableException unwritable) {
      // A read-only cache that an earlier release filled.
      version = Graphs.UNBATCHED_VERSION;
      folder = files.made("onnx-" + variant(version)).orElseThrow(() -> unwritable);
    }
    this.version = version;
    this.batching = version == Graphs.VERSION ? engine.batching() : Batching.LOOPED;
    boolean whole = engine == Engine.CUDA;
    this.encoder = whole ? null : new Session(folder.resolve(Graphs.ENCODER), cuda);
    this.decoder = new Session(folder.resolve(whole ? Graphs.WHOLE : Graphs.DECODER), cuda);
  }

  /** Starts to load the model, after building its graphs if the cache lacks them. */
  public static LanguageModel load(
      ModelFiles files, Engine engine, Progress progress, Turns turns, WorkMetrics metrics)
      throws IOException {
    return new LanguageModel(files, engine, engine == Engine.CUDA, progress, turns, metrics);
  }

  /** Waits until it is loaded, and throws if it cannot be. */
  public void await() throws IOException {
    if (encoder != null) {
      encoder.await();
    }
    decoder.await();
  }

  /** The engine and the version of the graphs, which its numbers depend on. */
  public String variant() {
    return variant(version);
  }

  private String variant(int version) {
    return engine.code() + "-v" + version;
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

  /**
   * The answers to the queries, one after another.
   *
   * @param source at most {@link Architecture#MAX_SOURCE_TOKENS} tokens
   */
  public float[] logProbs(int[] source, List<Query> queries) {
    Question question = new Question(source, queries);
    return queries.size() == 1 && version == Graphs.VERSION
        ? batcher.ask(question, 1, Math.max(source.length, queries.get(0).tokens().length))
        : batcher.alone(question);
  }

  private List<float[]> run(List<Question> questions) {
    Rows rows = Rows.of(questions, one -> one.source().length);
    metrics.ran(questions.size(), size.encoderProducts(rows.total()));
    Map<String, Tensor> layout = batching.inputs(Batching.Side.SOURCE, rows);
    Map<String, Tensor> source = new HashMap<>(layout);
    source.put(encoder == null ? "source" : "tokens", joined(questions, Question::source));
    source.putAll(architecture.sourceInputs(rows));
    Session own = encoder;
    if (own == null) {
      return answer(questions, source);
    }
    try (OrtSession.Result memory = metrics.time(WorkMetrics.Stage.ENCODE, () -> own.run(source))) {
      return answer(questions, layout, memory);
    }
  }

  private List<float[]> answer(
      List<Question> questions, Map<String, Tensor> source, OrtSession.Result... memory) {
    if (questions.size() > 1) {
      return decode(Lists.transform(questions, one -> one.queries().get(0)), source, memory);
    }
    return List.of(
        Floats.concat(
            questions.get(0).queries().stream()
                .map(query -> decode(List.of(query), source, memory).get(0))
                .toArray(float[][]::new)));
  }

  /** A query of each document. Only the nodes that are asked about reach the output layer. */
  private List<float[]> decode(
      List<Query> queries, Map<String, Tensor> source, OrtSession.Result... memory) {
    Rows trees = Rows.of(queries, query -> query.tokens().length);
    int[] starts = trees.starts();
    int[] nodes =
        IntStream.range(0, queries.size())
            .flatMap(i -> Arrays.stream(queries.get(i).nodes()).map(node -> starts[i] + node))
            .toArray();
    int[] rows = Arrays.stream(nodes).sorted().distinct().toArray();
    long[] next = joined(queries, Query::next).values();
    long[] wanted = new long[2 * nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      wanted[2 * i] = Arrays.binarySearch(rows, nodes[i]);
      wanted[2 * i + 1] = next[i];
    }
    Map<String, Tensor> inputs = new HashMap<>(source);
    inputs.putAll(batching.inputs(Batching.Side.TREE, trees));
    inputs.putAll(architecture.treeInputs(Lists.transform(queries, Query::parents), batching));
    inputs.put("tokens", joined(queries, Query::tokens));
    inputs.put("rows", Longs.vector(rows));
    inputs.put("wanted", new Longs(wanted, nodes.length, 2));
    metrics.multiplied(size.decoderProducts(trees.total(), rows.length));
    metrics.decoded(trees.total());
    float[] all = metrics.time(WorkMetrics.Stage.DECODE, () -> decoder.floats(inputs, memory));
    int[] cuts = Rows.of(queries, query -> query.next().length).starts();
    return IntStream.range(0, queries.size())
        .mapToObj(i -> Arrays.copyOfRange(all, cuts[i], cuts[i + 1]))
        .toList();
  }

  private static <T> Longs joined(List<T> documents, Function<T, int[]> part) {
    return Longs.vector(documents.stream().map(part).flatMapToInt(Arrays::stream).toArray());
  }

  @Override
  public void close() {
    try (encoder) {
      decoder.close();
    }
  }
}
