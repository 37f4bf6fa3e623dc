package io.promptrank.extract.score;

import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.Language;
import io.promptrank.extract.language.Tag;
import io.promptrank.extract.language.Token;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** The signals that need no neural model: where a phrase occurs, and what it is made of. */
public final class TextSignals {
  private static final int TOKENS_FOR_TITLE = 12;
  private static final int LONGEST_ACRONYM = 7;
  private static final double EARLY_TOKENS = 150;
  private static final int EARLY_POSITION = 40;

  public static final Scorer SCORER =
      table -> table.all().forEach(new TextSignals(table, false)::describe);

  /** The same, but it places a {@link LateBurst} as if the document began just before it. */
  public static final Scorer WITH_LATE_BURSTS =
      table -> table.all().forEach(new TextSignals(table, true)::describe);

  private final List<Token> tokens;
  private final Language language;
  private final Surroundings surroundings;
  private final int titleEnd;
  private final boolean lateBursts;
  private final Map<String, Integer> wordCounts = new HashMap<>();
  private final Set<String> titleWords = new HashSet<>();

  private TextSignals(CandidateTable table, boolean lateBursts) {
    this.lateBursts = lateBursts;
    TaggedText text = table.text();
    this.tokens = text.tokens();
    this.language = text.language();
    this.surroundings = new Surroundings(text, table.found());
    int inTitle = 0;
    while (inTitle < tokens.size() && text.inTitle(new Span(inTitle, inTitle + 1))) {
      inTitle++;
    }
    this.titleEnd = inTitle > 0 ? inTitle : Math.min(tokens.size(), TOKENS_FOR_TITLE);
    tokens.forEach(token -> wordCounts.merge(token.folded(), 1, Integer::sum));
    tokens.subList(0, titleEnd).forEach(token -> titleWords.add(token.folded()));
  }

  private void describe(Evidence evidence) {
    Candidate candidate = evidence.candidate();
    List<Token> words = tokens.subList(candidate.first().from(), candidate.first().to());
    places(candidate.spans(), evidence);
    surroundings.describe(evidence);
    shape(words, evidence);
    classes(candidate.spans(), evidence);
    frequencies(words, evidence);
  }

  private void places(List<Span> spans, Evidence evidence) {
    OptionalInt burst = lateBursts ? LateBurst.of(evidence.candidate()) : OptionalInt.empty();
    int origin = burst.isPresent() ? burst.getAsInt() - EARLY_POSITION : 0;
    int first = burst.orElse(spans.get(0).from()) - origin;
    double early = 0;
    for (Span span : spans) {
      early += EARLY_TOKENS / (EARLY_TOKENS + Math.abs(span.from() - origin));
    }
    evidence.set(Signal.LOG_COUNT, Math.log(spans.size()));
    evidence.set(Signal.REPEATED, spans.size() > 1);
    evidence.set(Signal.LOG_EARLY_COUNT, Math.log1p(early));
    evidence.set(Signal.LOG_FIRST_POSITION, Math.log1p(first / 4.0));
    evidence.set(Signal.RELATIVE_FIRST_POSITION, (double) first / tokens.size());
    evidence.set(
        Signal.SPREAD,
        (double) (spans.get(spans.size() - 1).from() - origin - first) / (tokens.size() - origin));
    evidence.set(Signal.IN_TITLE, spans.get(0).to() <= titleEnd);
  }

  private static void shape(List<Token> words, Evidence evidence) {
    int letters = 0;
    for (Token token : words) {
      String word = token.folded();
      letters += word.length();
      evidence.raise(Signal.HAS_OF, token.tag() == Tag.PREPOSITION && token.stopWord());
      evidence.raise(Signal.HAS_POSSESSIVE, token.tag() == Tag.POSSESSIVE);
      evidence.raise(Signal.HAS_HYPHEN, word.indexOf('-') > 0);
      evidence.raise(Signal.HAS_DIGIT, word.chars().anyMatch(Character::isDigit));
      evidence.raise(Signal.HAS_ACRONYM, isAcronym(token));
    }
    for (int at = 1; at < words.size(); at++) {
      Token before = words.get(at - 1);
      evidence.raise(
          Signal.INNER_PLURAL, before.plural() && !before.name() && !words.get(at).name());
      evidence.raise(
          Signal.INNER_PARTICIPLE, before.tag().isNoun() && words.get(at).tag() == Tag.PARTICIPLE);
    }
    evidence.set(Signal.ONE_WORD, words.size() == 1);
    evidence.set(Signal.TWO_WORDS, words.size() == 2);
    evidence.set(Signal.OVER_THREE_WORDS, words.size() > 3);
    evidence.set(Signal.IS_ACRONYM, words.size() == 1 && isAcronym(words.get(0)));
    evidence.set(Signal.LOG_LETTERS, Math.log((double) letters / words.size()));
  }

  /** A long word in capitals is more often a dateline or a heading. */
  private static boolean isAcronym(Token token) {
    String word = token.word().text();
    return token.acronym()
        && (word.length() <= LONGEST_ACRONYM || !word.chars().allMatch(Character::isUpperCase));
  }

  private void classes(List<Span> spans, Evidence evidence) {
    double share = 1.0 / spans.size();
    for (Span span : spans) {
      Token first = tokens.get(span.from());
      Token last = tokens.get(span.to() - 1);
      evidence.add(Signal.LAST_IS_NOUN, share * last.tagging().noun());
      evidence.add(Signal.LAST_IS_GERUND, share * last.tagging().probability(Tag.GERUND));
      evidence.add(Signal.LAST_IS_ADJECTIVE, share * last.tagging().probability(Tag.ADJECTIVE));
      evidence.add(Signal.FIRST_IS_ADJECTIVE, share * first.tagging().probability(Tag.ADJECTIVE));
      evidence.add(Signal.FIRST_IS_PARTICIPLE, share * first.tagging().probability(Tag.PARTICIPLE));
      evidence.add(Signal.FIRST_IS_GERUND, share * first.tagging().probability(Tag.GERUND));
      evidence.add(Signal.NAME_SHARE, first.name() && last.name() ? share : 0);
      evidence.add(Signal.PLURAL_SHARE, last.plural() ? share : 0);
      double least = 1;
      double verbal = 0;
      for (Token token : tokens.subList(span.from(), span.to())) {
        least = token.stopWord() ? least : Math.min(least, token.tagging().nominal());
        verbal = Math.max(verbal, token.tagging().probability(Tag.VERB));
      }
      evidence.add(Signal.LEAST_NOMINAL, share * least);
      evidence.add(Signal.MOST_VERBAL, share * verbal);
    }
  }

  private void frequencies(List<Token> all, Evidence evidence) {
    List<Token> content = all.stream().filter(token -> !token.stopWord()).toList();
    List<Token> words = content.isEmpty() ? all : content;
    double leastCount = Double.MAX_VALUE;
    double leastCommon = Double.MAX_VALUE;
    for (Token token : words) {
      evidence.add(Signal.MEAN_WORD_COUNT, logCount(token) / words.size());
      evidence.add(
          Signal.TITLE_WORDS, titleWords.contains(token.folded()) ? 1.0 / words.size() : 0);
      leastCount = Math.min(leastCount, logCount(token));
      leastCommon = Math.min(leastCommon, language.commonness(token.folded()));
    }
    evidence.set(Signal.LEAST_WORD_COUNT, leastCount);
    evidence.set(Signal.FIRST_WORD_COUNT, logCount(words.get(0)));
    evidence.set(Signal.LEAST_COMMONNESS, leastCommon);
    evidence.set(Signal.FIRST_COMMONNESS, language.commonness(words.get(0).folded()));
    evidence.set(Signal.LAST_COMMONNESS, language.commonness(words.get(words.size() - 1).folded()));
  }

  private double logCount(Token token) {
    return Math.log(wordCounts.getOrDefault(token.folded(), 1));
  }
}
