package io.promptrank.model.runtime;

import io.promptrank.model.graph.BertConfig;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.graph.Rows;
import io.promptrank.model.graph.SentenceGraph;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.SpanWeights;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A BERT that gives a text the mean of its last states, ready to run. Thread-safe. */
public final class SentenceModel implements AutoCloseable {
  /** The models, and the most subwords that each read in training. */
  public enum Kind {
    /** The span model's base, for fifty languages. */
    MULTILINGUAL(SpanWeights.BASE, WordTable.Frame.XLM_R, 126),
    ENGLISH("sentence-transformers/all-MiniLM-L6-v2", WordTable.Frame.BERT, Embedder.MAX_TOKENS),
    /** Trained to fill masks, and not for sentences. */
    BERT("google-bert/bert-base-uncased", WordTable.Frame.BERT, 510);

    private final String repository;

    @SuppressWarnings("ImmutableEnumChecker") // It is a record of two numbers.
    private final WordTable.Frame frame;

    private final int subwords;

    Kind(String repository, WordTable.Frame frame, int subwords) {
      this.repository = repository;
      this.frame = frame;
      this.subwords = subwords;
    }

    public int subwords() {
      return subwords;
    }

    public String repository() {
      return repository;
    }
  }

  /** Of a question to a GPU, padding included. Beyond it, attention costs more than another. */
  private static final int PAIRS = 8192;

  /** Of a question to a CPU. More would not be quicker. */
  private static final int ROWS = 512;

  private final Kind kind;
  private final BertConfig config;
  private final Engine engine;
  private final Tokenizer tokenizer;
  private final WorkMetrics metrics;
  private final String variant;
  private final String label;
  private final WordTable words;
  private final Session session;
  private final Batcher<List<List<float[]>>, List<float[]>> batcher;

  /** The tokenizer stays the caller's. */
  public SentenceModel(
      Kind kind,
      ModelFiles files,
      Engine engine,
      Tokenizer tokenizer,
      Turns turns,
      WorkMetrics metrics)
      throws IOException {
    this.kind = kind;
    this.config = BertConfig.of(files);
    this.engine = engine;
    this.tokenizer = tokenizer;
    this.metrics = metrics;
    this.batcher = new Batcher<>(engine, Batcher.ENCODER_ROWS, turns, this::run);
    this.variant = "sentences-%s-v%d".formatted(engine.code(), SentenceGraph.VERSION);
    this.label = files.label() + "+" + variant;
    this.words = new WordTable(files, config, kind.frame);
    try {
      Path folder =
          files.derived(variant, into -> SentenceGraph.write(config, words.base(), engine, into));
      this.session = new Session(folder.resolve(SentenceGraph.FILE), engine == Engine.CUDA);
    } catch (IOException | RuntimeException e) {
      words.close();
      throw e;
    }
  }

  /** Waits until it is loaded, and throws if it cannot be. */
  public void await() throws IOException {
    session.await();
  }

  /** All that its vectors depend on. */
  public String label() {
    return label;
  }

  /** The engine and the version of its graph. */
  public String variant() {
    return variant;
  }

  public int width() {
    return config.width();
  }

  /** Vectors of length 1. On a GPU, their last digits depend on the other texts. */
  public float[][] embed(List<String> texts) {
    return embedTokens(texts.stream().map(tokenizer::encode).toList());
  }

  /** The same, for texts that are tokenized. */
  public float[][] embedTokens(List<int[]> texts) {
    return Arrays.stream(states(texts))
        .map(states -> Embedder.pooled(states, 0, states.length / width(), width()))
        .toArray(float[][]::new);
  }

  /** For each text, the last states of its start token, its subwords and its end token in a row. */
  public float[][] states(List<int[]> texts) {
    List<Integer> order =
        IntStream.range(0, texts.size())
            .boxed()
            .sorted(Comparator.comparingInt(i -> texts.get(i).length))
            .toList();
    List<float[]> sorted = new ArrayList<>();
    List<List<float[]>> pack = new ArrayList<>();
    int rows = 0;
    for (int index : order) {
      int[] subwords = texts.get(index);
      List<float[]> own =
          words.framed(Arrays.copyOf(subwords, Math.min(subwords.length, kind.subwords)));
      boolean full =
          engine == Engine.CUDA
              ? (pack.size() + 1) * own.size() * own.size() > PAIRS
              : rows + own.size() > ROWS;
      if (full && !pack.isEmpty()) {
        sorted.addAll(ask(pack));
        pack = new ArrayList<>();
        rows = 0;
      }
      pack.add(own);
      rows += own.size();
    }
    sorted.addAll(pack.isEmpty() ? List.of() : ask(pack));
    float[][] vectors = new float[texts.size()][];
    for (int i = 0; i < vectors.length; i++) {
      vectors[order.get(i)] = sorted.get(i);
    }
    return vectors;
  }

  /** On a slow core, for a text and as much again in phrases. */
  public Duration longestTime() {
    return engine.slowestTime(2 * config.products(2 * kind.subwords));
  }

  /** On a CPU, one document's texts are rows enough: sharing a run is no quicker. */
  private List<float[]> ask(List<List<float[]>> pack) {
    return engine == Engine.CUDA
        ? batcher.ask(pack, pack.size(), pack.get(pack.size() - 1).size())
        : batcher.alone(pack);
  }

  private List<List<float[]>> run(List<List<List<float[]>>> packs) {
    List<List<float[]>> texts = packs.stream().flatMap(List::stream).toList();
    int[] starts = Rows.of(texts, List::size).starts();
    metrics.multiplied(config.products(starts[texts.size()]));
    float[] states =
        metrics.time(
            WorkMetrics.Stage.EMBED,
            () -> session.floats(words.inputs(texts, SentenceGraph.batching(engine))));
    int[] cuts = Rows.of(packs, List::size).starts();
    return IntStream.range(0, packs.size())
        .mapToObj(
            pack ->
                IntStream.range(cuts[pack], cuts[pack + 1])
                    .mapToObj(
                        i ->
                            Arrays.copyOfRange(
                                states, starts[i] * width(), starts[i + 1] * width()))
                    .toList())
        .toList();
  }

  @Override
  public void close() {
    try (session) {
      words.close();
    }
  }
}
