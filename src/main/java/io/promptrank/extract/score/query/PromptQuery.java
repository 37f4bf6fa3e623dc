package io.promptrank.extract.score.query;

import com.google.common.primitives.Ints;
import io.promptrank.model.runtime.LanguageModel;
import io.promptrank.model.runtime.Tokenizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks the model how likely each phrase is as the end of a prompt. Thread-safe. */
public final class PromptQuery {
  private final LanguageModel model;

  private final TreeDecoder tree;
  private final Template encoder;
  private final Template decoder;

  public PromptQuery(LanguageModel model, Tokenizer tokenizer, Prompt prompt, Memo memo) {
    this.model = model;

    this.tree = new TreeDecoder(model, model.engine().microBatchNodes(), memo);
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
   * As in the paper's program, the tokens on either side of the phrase are scored with it, and the
   * start token replaces the prompt's first. It goes in front instead where that is the phrase's
   * own, or where the model opens a text with a token of its own.
   */
  Continuation continuation(Template.Filled filled) {
    int[] all = filled.tokens();
    int[] lead = Ints.concat(new int[] {model.startToken()}, model.opening());
    int replaced = filled.start() > 0 && lead.length == 1 ? 1 : 0;
    int[] tokens = Ints.concat(lead, Arrays.copyOfRange(all, replaced, filled.end()));
    int after = filled.end() < all.length ? all[filled.end()] : model.endToken();
    int firstScored = lead.length + Math.max(0, filled.start() - replaced - 1);
    return new Continuation(tokens, firstScored, new int[] {after});
  }
}
