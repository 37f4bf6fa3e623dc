package io.promptrank.model.runtime;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.UncheckedExecutionException;
import io.promptrank.model.graph.Batching;
import io.promptrank.model.graph.BertConfig;
import io.promptrank.model.graph.Rows;
import io.promptrank.model.graph.SpanGraph;
import io.promptrank.model.graph.Tensor;
import io.promptrank.model.store.Checkpoint;
import io.promptrank.model.store.Matrix;
import io.promptrank.model.store.ModelFiles;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;

/**
 * An encoder's word vectors. They are read from its file as they are needed, so that their 384 MB
 * never count as our memory. Thread-safe.
 */
final class WordTable implements AutoCloseable {
  /** The tokens that start and end a text. */
  record Frame(int start, int end) {
    static final Frame XLM_R = new Frame(0, 2);
    static final Frame BERT = new Frame(101, 102);
  }

  /** A few thousand subwords make up most of any text, and threads would queue for the file. */
  private static final int KEPT = 4096;

  private final Checkpoint base;
  private final Frame frame;
  private final int width;
  private final LoadingCache<Integer, float[]> rows;

  WordTable(ModelFiles encoder, BertConfig config, Frame frame) throws IOException {
    this.frame = frame;
    this.base = Checkpoint.open(encoder);
    this.width = config.width();
    try {
      base.require(SpanGraph.WORDS, config.vocabulary(), width);
      Matrix table = base.matrix(SpanGraph.WORDS);
      this.rows =
          CacheBuilder.newBuilder()
              .maximumSize(KEPT)
              .concurrencyLevel(Runtime.getRuntime().availableProcessors())
              .build(CacheLoader.from(id -> Failable.get(() -> table.row(id))));
    } catch (IOException | RuntimeException e) {
      base.close();
      throw e;
    }
  }

  Checkpoint base() {
    return base;
  }

  /** Of the start token, the subwords and the end token. */
  List<float[]> framed(int[] subwords) {
    try {
      return Arrays.stream(
              Ints.concat(new int[] {frame.start()}, subwords, new int[] {frame.end()}))
          .mapToObj(rows::getUnchecked)
          .toList();
    } catch (UncheckedExecutionException e) {
      throw Failable.rethrow(e.getCause());
    }
  }

  /** What an encoder's graph takes for some texts. */
  Map<String, Tensor> inputs(List<List<float[]>> texts, Batching batching) {
    Rows all = Rows.of(texts, List::size);
    FloatBuffer words = FloatBuffer.allocate(all.total() * width);
    texts.forEach(text -> text.forEach(words::put));
    Map<String, Tensor> inputs = new HashMap<>(batching.inputs(Batching.Side.SOURCE, all));
    inputs.put("words", new Tensor.Floats(words.array(), all.total(), width));
    inputs.put("places", all.places());
    return inputs;
  }

  @Override
  public void close() {
    Failable.run(base::close);
  }
}
