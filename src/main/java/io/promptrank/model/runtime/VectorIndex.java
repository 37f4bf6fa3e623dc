package io.promptrank.model.runtime;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Floats;
import io.promptrank.model.graph.CosineGraph;
import io.promptrank.model.graph.Tensor;
import io.promptrank.model.store.Matrix;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The vectors of many texts, kept in the cache, and their cosines with others. Thread-safe. */
public final class VectorIndex implements AutoCloseable {
  private static final int CHUNK = 256;

  private final Session session;
  private final int size;

  /** Computes the vectors, unless the cache has them for these texts and this model. */
  public VectorIndex(List<String> texts, SentenceModel model, ModelFiles files, Progress progress)
      throws IOException {
    this.size = texts.size();
    Hasher name = Hashing.sha256().newHasher().putUnencodedChars(model.label());
    texts.forEach(text -> name.putInt(text.length()).putUnencodedChars(text));
    Path folder =
        files.derived(
            "labels-" + name.hash().toString().substring(0, 16),
            into -> CosineGraph.write(vectors(texts, model, progress), into));
    this.session = new Session(folder.resolve(CosineGraph.FILE), false).await();
  }

  /** One chunk is in memory at a time. */
  private static Matrix vectors(List<String> texts, SentenceModel model, Progress progress) {
    Iterator<float[]> rows =
        Iterators.concat(
            Iterators.transform(
                Lists.partition(texts, CHUNK).iterator(),
                chunk -> List.of(model.embed(chunk)).iterator()));
    long bytes = model.width();
    return new Matrix(
        texts.size(),
        model.width(),
        row -> {
          float[] vector = rows.next();
          if (row % CHUNK == 0 || row + 1 == texts.size()) {
            progress.report(
                "Preparing the taxonomy's label vectors", (row + 1) * bytes, texts.size() * bytes);
          }
          return vector;
        });
  }

  /** For each query, its product with each text's vector. */
  public float[][] cosines(List<float[]> queries) {
    float[] all =
        session.floats(
            Map.of(
                "queries",
                new Tensor.Floats(
                    Floats.concat(queries.toArray(float[][]::new)),
                    queries.size(),
                    queries.get(0).length)));
    return IntStream.range(0, queries.size())
        .mapToObj(i -> Arrays.copyOfRange(all, i * size, (i + 1) * size))
        .toArray(float[][]::new);
  }

  @Override
  public void close() {
    session.close();
  }
}
