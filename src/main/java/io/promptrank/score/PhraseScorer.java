package io.promptrank.score;

import io.promptrank.model.T5;
import io.promptrank.model.Tokenizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks the model how likely each phrase is as the end of a prompt. Thread-safe. */
public final class PhraseScorer {
  private final T5 model;
  private final TreeScorer tree;
  private final Template encoder;
  private final Template decoder;

  public PhraseScorer(T5 model, Tokenizer tokenizer, Prompt prompt, Memo memo) {
    this.model = model;
    this.tree = new TreeScorer(model, model.engine().microBatchNodes(), memo);
    this.encoder = new Template(prompt.encoder(), Prompt.TEXT, tokenizer);
    this.decoder = new Template(prompt.decoder(), Prompt.PHRASE, tokenizer);
  }

  /**
   * Scores distinct phrases against a text. A phrase that is past the budget of decoder tokens is
   * absent from the result; those first in the list are served first.
   */
  public Map<String, Likelihood> score(String text, List<String> phrases) {
    List<String> asked = new ArrayList<>();
    List<Continuation> continuations = new ArrayList<>();
    DecoderBudget budget = new DecoderBudget();
    for (String phrase : phrases) {
      Template.Filled filled = decoder.fill(phrase);
      if (budget.take(filled.end() - filled.start())) {
        asked.add(phrase);
        continuations.add(continuation(filled));
      }
    }
    List<Likelihood> likelihoods = tree.score(source(text), continuations);
    Map<String, Likelihood> byPhrase = new HashMap<>();
    for (int i = 0; i < asked.size(); i++) {
      byPhrase.put(asked.get(i), likelihoods.get(i));
    }
    return byPhrase;
  }

  int[] source(String text) {
    return tree.source(encoder.fill(text).tokens());
  }

  /**
   * As in the paper's program: the start token replaces the prompt's first token, and the tokens on
   * either side of the phrase are scored with it.
   */
  Continuation continuation(Template.Filled filled) {
    int[] all = filled.tokens();
    int inserted = filled.start() == 0 ? 1 : 0;
    int[] tokens = new int[inserted + filled.end()];
    System.arraycopy(all, 0, tokens, inserted, filled.end());
    tokens[0] = model.startToken();
    int after = filled.end() < all.length ? all[filled.end()] : model.endToken();
    return new Continuation(tokens, Math.max(1, filled.start() - 1), new int[] {after});
  }
}
