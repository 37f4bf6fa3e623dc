package io.promptrank.score;

import io.promptrank.model.T5;
import io.promptrank.model.Tokenizer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Asks T5 to fill a blank before a text, as it was trained to, and how likely a phrase is as the
 * filling. Thread-safe.
 */
public final class BlankScorer {
  private static final String BLANK = "<extra_id_0>";
  private static final String NEXT_BLANK = "<extra_id_1>";
  private static final String ENCODER = "Keywords: " + BLANK + ". Abstract: " + Prompt.TEXT;

  private final Tokenizer tokenizer;
  private final TreeScorer tree;
  private final Template encoder;
  private final int[] prefix;
  private final int[] endings;

  public BlankScorer(T5 model, Tokenizer tokenizer, Memo memo) {
    this.tokenizer = tokenizer;
    this.tree = new TreeScorer(model, model.engine().microBatchNodes(), memo);
    this.encoder = new Template(ENCODER, Prompt.TEXT, tokenizer);
    this.prefix = new int[] {model.startToken(), control(BLANK)};
    // The space before a sign is a token of its own.
    IntStream signs =
        Stream.of("and .", "and,", "and;")
            .flatMapToInt(text -> IntStream.of(tokenizer.encode(text)));
    this.endings =
        IntStream.concat(signs, IntStream.of(model.endToken(), control(NEXT_BLANK)))
            .distinct()
            .toArray();
  }

  public int[] tokens(String phrase) {
    return tokenizer.encode(phrase);
  }

  /** Scores phrases, given as their {@link #tokens}, against a text. */
  public List<Likelihood> score(String text, List<int[]> phrases) {
    List<Continuation> continuations =
        phrases.stream()
            .map(phrase -> IntStream.concat(Arrays.stream(prefix), Arrays.stream(phrase)).toArray())
            .map(tokens -> new Continuation(tokens, prefix.length, endings))
            .toList();
    return tree.score(tree.source(encoder.fill(text).tokens()), continuations);
  }

  private int control(String token) {
    Integer id = tokenizer.controlTokens().get(token);
    if (id == null) {
      throw new IllegalArgumentException(
          "The model has no token " + token + ", so it cannot fill blanks. Use --ranking paper.");
    }
    return id;
  }
}
