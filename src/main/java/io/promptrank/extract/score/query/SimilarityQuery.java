package io.promptrank.extract.score.query;

import io.promptrank.model.runtime.Embedder;
import io.promptrank.model.runtime.Tokenizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Asks the sentence model how close phrases are to passages and to each other. Thread-safe. */
public record SimilarityQuery(
    Function<List<int[]>, float[][]> model, Tokenizer tokenizer, Memo memo) {
  // A token is seldom longer, so no more of a passage than this is worth tokenizing.
  private static final int MAX_CHARACTERS = 8 * Embedder.MAX_TOKENS;

  /** The cosine of each text to each, by their indexes. */
  public float[][] cosines(List<String> texts) {
    List<int[]> tokens = new ArrayList<>();
    for (String text : texts) {
      int[] all = tokenizer.encode(text.substring(0, Math.min(text.length(), MAX_CHARACTERS)));
      tokens.add(Arrays.copyOf(all, Math.min(all.length, Embedder.MAX_TOKENS)));
    }
    int size = texts.size();
    float[] flat = memo.answer(tokens, () -> products(model.apply(tokens)));
    float[][] cosines = new float[size][];
    Arrays.setAll(cosines, row -> Arrays.copyOfRange(flat, row * size, (row + 1) * size));
    return cosines;
  }

  private static float[] products(float[][] vectors) {
    int size = vectors.length;
    float[] products = new float[size * size];
    for (int row = 0; row < size; row++) {
      for (int column = 0; column <= row; column++) {
        float cosine = Embedder.dot(vectors[row], vectors[column]);
        products[row * size + column] = cosine;
        products[column * size + row] = cosine;
      }
    }
    return products;
  }
}
