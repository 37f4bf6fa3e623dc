package io.promptrank.concept;

import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.Tag;
import io.promptrank.extract.language.Token;
import io.promptrank.extract.text.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * What tagging needs of a document.
 *
 * @param opening its first words, for the sentence model
 * @param phrases its best keyphrases, best first
 */
public record Subject(String language, String opening, List<Term> terms, List<Phrase> phrases) {
  public static final int PHRASES = 24;

  /** Enough for the 128 subwords that the sentence model reads. */
  private static final int OPENING_CHARACTERS = 800;

  /**
   * A unit that labels are matched by.
   *
   * @param token the index of the token that it is, or is a part of
   * @param joined whether no punctuation parts it from the term before
   * @param noun the probability that it is one
   * @param verbal whether it is taken for a verb, an adverb or a function word
   */
  public record Term(
      String text,
      String stem,
      int token,
      int sentence,
      boolean joined,
      boolean title,
      float noun,
      boolean function,
      boolean verbal) {}

  /** {@code score} is from 0 to 1. */
  public record Phrase(String text, double score, List<Span> spans) {}

  public static Subject of(TaggedText text, List<Phrase> phrases) {
    List<Term> terms = new ArrayList<>();
    Map<String, String> stems = new HashMap<>();
    boolean joined = false;
    for (int at = 0; at < text.tokens().size(); at++) {
      Token token = text.tokens().get(at);
      Word word = token.word();
      joined &= Token.joins(text.tokens(), at);
      if (word.kind() == Word.Kind.OPAQUE || text.stopped().get(at)) {
        joined = false;
        continue;
      }
      List<String> units = Terms.of(word.text());
      joined &= !units.isEmpty() || "-&/'".contains(word.text());
      boolean function = token.functionWord() || token.tag() == Tag.PREPOSITION;
      for (String unit : units) {
        terms.add(
            new Term(
                unit,
                stems.computeIfAbsent(unit, own -> Terms.stem(own, text.language())),
                at,
                token.sentence(),
                joined,
                text.prose().inTitle(word.start()),
                token.tagging().noun(),
                function,
                function || token.tag() == Tag.VERB || token.tag() == Tag.ADVERB));
        joined = true;
      }
    }
    String opening =
        StringUtils.left(text.prose().text(), OPENING_CHARACTERS)
            .replace("\n", ". ")
            .replace("..", ".");
    return new Subject(
        text.language().code(), opening.replaceFirst("\\p{Cs}$", ""), terms, phrases);
  }
}
