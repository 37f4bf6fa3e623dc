package io.promptrank.extract.score;

import io.promptrank.extract.candidate.NounPhrases;
import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.Grammar;
import io.promptrank.extract.language.Tag;
import io.promptrank.extract.language.Token;
import io.promptrank.extract.text.Word;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The signals from what stands around a phrase, which tell a whole term from a piece of one. */
final class Surroundings {
  private final List<Token> tokens;
  private final Grammar grammar;
  private final Set<Span> whole;
  private final BitSet starts = new BitSet();
  private final BitSet ends = new BitSet();
  private final Map<Span, Integer> repeated = new HashMap<>();

  Surroundings(TaggedText text, List<Evidence> found) {
    tokens = text.tokens();
    grammar = text.language().grammar();
    whole = new HashSet<>(NounPhrases.spansIn(text));
    for (Span span : whole) {
      starts.set(span.from());
      ends.set(span.to());
    }
    for (Evidence evidence : found) {
      List<Span> spans = evidence.candidate().spans();
      if (spans.size() > 1) {
        spans.forEach(span -> repeated.put(span, spans.size()));
      }
    }
  }

  void describe(Evidence evidence) {
    List<Span> spans = evidence.candidate().spans();
    double share = 1.0 / spans.size();
    int wholes = 0;
    int nested = 0;
    for (Span span : spans) {
      wholes += whole.contains(span) ? 1 : 0;
      for (int more = 1; more <= grammar.phrasing().reach(); more++) {
        nested =
            Math.max(nested, repeated.getOrDefault(new Span(span.from() - more, span.to()), 0));
        nested =
            Math.max(nested, repeated.getOrDefault(new Span(span.from(), span.to() + more), 0));
      }
      evidence.add(Signal.STARTS_PHRASE_SHARE, starts.get(span.from()) ? share : 0);
      evidence.add(Signal.ENDS_PHRASE_SHARE, ends.get(span.to()) ? share : 0);
      neighbours(span, share, evidence);
    }
    evidence.set(Signal.LOG_WHOLE_COUNT, Math.log1p(wholes));
    evidence.set(Signal.WHOLE_SHARE, wholes * share);
    evidence.set(Signal.EVER_WHOLE, wholes > 0);
    evidence.set(Signal.NESTED_SHARE, Math.min(1, nested * share));
  }

  private void neighbours(Span span, double share, Evidence evidence) {
    String before = word(span, span.from() - 1);
    String after = word(span, span.to());
    Tag tagBefore = before.isEmpty() ? Tag.OTHER : tokens.get(span.from() - 1).tag();
    Tag tagAfter = after.isEmpty() ? Tag.OTHER : tokens.get(span.to()).tag();
    boolean sign = after.isEmpty() || tokens.get(span.to()).word().kind() == Word.Kind.SIGN;
    boolean listed =
        tagBefore == Tag.CONJUNCTION
            || tagAfter == Tag.CONJUNCTION
            || before.equals(",")
            || after.equals(",");
    Grammar.Role roleBefore = grammar.roleOf(before);
    evidence.add(Signal.AFTER_THE_SHARE, roleBefore == Grammar.Role.DEFINITE_ARTICLE ? share : 0);
    evidence.add(Signal.AFTER_A_SHARE, roleBefore == Grammar.Role.INDEFINITE_ARTICLE ? share : 0);
    evidence.add(Signal.AFTER_PREPOSITION_SHARE, tagBefore == Tag.PREPOSITION ? share : 0);
    evidence.add(Signal.AFTER_NOUN_SHARE, tagBefore.isNoun() ? share : 0);
    evidence.add(Signal.AFTER_NUMBER_SHARE, tagBefore == Tag.NUMBER ? share : 0);
    evidence.add(Signal.BEFORE_OF_SHARE, grammar.roleOf(after) == Grammar.Role.OF ? share : 0);
    evidence.add(Signal.BEFORE_NOUN_SHARE, tagAfter.isNoun() ? share : 0);
    evidence.add(Signal.BEFORE_POSSESSIVE_SHARE, tagAfter == Tag.POSSESSIVE ? share : 0);
    evidence.add(Signal.BEFORE_SIGN_SHARE, sign ? share : 0);
    evidence.add(Signal.LISTED_SHARE, listed ? share : 0);
    evidence.raise(Signal.BRACKETED, before.equals("(") && after.equals(")"));
    evidence.raise(
        Signal.ABBREVIATED,
        after.equals("(")
            && word(span, span.to() + 2).equals(")")
            && word(span, span.to() + 1).charAt(0) == word(span, span.from()).charAt(0));
  }

  /** The token at an index, or nothing if that is outside the span's sentence. */
  private String word(Span span, int at) {
    boolean near =
        at >= 0
            && at < tokens.size()
            && tokens.get(at).sentence() == tokens.get(span.from()).sentence();
    return near ? tokens.get(at).folded() : "";
  }
}
