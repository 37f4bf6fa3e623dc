package io.promptrank.extract.score.query;

import com.google.common.primitives.Ints;
import io.promptrank.model.runtime.LanguageModel;
import io.promptrank.model.runtime.Tokenizer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Asks the model to fill a blank before a text, as it was trained to, and how likely a phrase is as
 * the filling. Thread-safe.
 */
public final class BlankQuery {
  private static final String BLANK = "<extra_id_0>";
  private static final String NEXT_BLANK = "<extra_id_1>";
  private static final String MASK = "<mask>";

  private final Tokenizer tokenizer;
  private final TreeDecoder tree;
  private final Template encoder;
  private final int[] prefix;
  private final String space;
  private final int[] endings;

  /** The model reads {@code label}, the blank, a full stop, {@code heading} and the text. */
  public BlankQuery(
      LanguageModel model, Tokenizer tokenizer, String label, String heading, Memo memo) {
    this.tokenizer = tokenizer;
    this.tree = new TreeDecoder(model, model.engine().microBatchNodes(), memo);
    String rest = ". " + heading + " " + Prompt.TEXT;
    Map<String, Integer> controls = tokenizer.controlTokens();
    Integer blank = controls.get(BLANK);
    int[] start = {model.startToken()};
    int[] ends = {model.endToken()};
    if (blank != null) {
      // T5 writes what is missing and nothing else.
      this.encoder = new Template(label + " " + BLANK + rest, Prompt.TEXT, tokenizer);
      this.prefix = Ints.concat(start, new int[] {blank});
      this.space = "";
      ends = new int[] {model.endToken(), controls.getOrDefault(NEXT_BLANK, model.endToken())};
    } else if (controls.containsKey(MASK)) {
      // BART writes the whole text again, and its tokens hold the space before a word.
      this.encoder = new Template(label + MASK + rest, Prompt.TEXT, tokenizer);
      this.prefix = Ints.concat(start, model.opening(), tokenizer.encode(label));
      this.space = " ";
    } else {
      throw new IllegalArgumentException(
          "The model has no token for a blank, so it cannot fill one. Use --ranking paper.");
    }
    // The space before a sign is a token of its own.
    IntStream signs =
        Stream.of("and .", "and.", "and,", "and;").flatMapToInt(text -> IntStream.of(tokens(text)));
    this.endings = IntStream.concat(signs, IntStream.of(ends)).distinct().toArray();
  }

  public int[] tokens(String phrase) {
    return tokenizer.encode(space + phrase);
  }

  /** Scores phrases, given as their {@link #tokens}, against a text. */
  public List<Likelihood> score(String text, List<int[]> phrases) {
    List<Continuation> continuations =
        phrases.stream()
            .map(phrase -> new Continuation(Ints.concat(prefix, phrase), prefix.length, endings))
            .toList();
    return tree.score(tree.source(encoder.fill(text).tokens()), continuations);
  }
}
