package io.promptrank.lab.baseline;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.Tag;
import io.promptrank.extract.language.Token;
import io.promptrank.extract.text.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * Campos and others 2020: five statistics of each word in the text itself. Its scores are lower for
 * better phrases, so they are negated.
 */
final class Yake implements Baseline {
  private static final int SHORTEST_WORD = 3;

  /** What the text says of one word. */
  private static final class Term {
    final List<Integer> sentences = new ArrayList<>();
    final Multiset<String> before = HashMultiset.create();
    final Multiset<String> after = HashMultiset.create();
    int capitalised;
    int upperCase;
    boolean stop;

    int count() {
      return sentences.size();
    }
  }

  /** The terms of one text. */
  private static final class Statistics {
    final Map<String, Term> terms = new HashMap<>();
    final int sentences;
    final double usualCount;
    final int highestCount;

    Statistics(List<Token> tokens) {
      for (int at = 0; at < tokens.size(); at++) {
        if (tokens.get(at).word().kind() != Word.Kind.SIGN) {
          add(tokens, at);
        }
      }
      sentences = tokens.get(tokens.size() - 1).sentence() + 1;
      Stats counts =
          Stats.of(terms.values().stream().filter(term -> !term.stop).mapToInt(Term::count));
      usualCount = counts.count() == 0 ? 1 : counts.mean() + counts.populationStandardDeviation();
      highestCount = terms.values().stream().mapToInt(Term::count).max().orElse(1);
    }

    private void add(List<Token> tokens, int at) {
      Token token = tokens.get(at);
      Term term = termOf(token);
      term.stop = isStop(token);
      term.sentences.add(token.sentence());
      if (StringUtils.isAllUpperCase(token.word().text())) {
        term.upperCase++;
      } else if (token.word().isCapitalised() && Token.joins(tokens, at)) {
        term.capitalised++;
      }
      if (Token.joins(tokens, at) && isWord(token) && isWord(tokens.get(at - 1))) {
        term.before.add(tokens.get(at - 1).folded());
        termOf(tokens.get(at - 1)).after.add(token.folded());
      }
    }

    Term termOf(Token token) {
      return terms.computeIfAbsent(token.folded(), word -> new Term());
    }

    double weight(Term term) {
      double casing = Math.max(term.capitalised, term.upperCase) / (1 + Math.log(term.count()));
      Set<Integer> own = Set.copyOf(term.sentences);
      double position = Math.log(Math.log(3 + Quantiles.median().compute(own)));
      double frequency = term.count() / usualCount;
      double context =
          1 + (variety(term.before) + variety(term.after)) * term.count() / highestCount;
      double spread = (double) own.size() / sentences;
      return context * position / (casing + (frequency + spread) / context);
    }

    private static double variety(Multiset<String> neighbours) {
      return neighbours.isEmpty() ? 0 : (double) neighbours.elementSet().size() / neighbours.size();
    }

    /** A stop word within a phrase costs less the more surely it goes with its neighbours. */
    double weight(List<Token> phrase, int count) {
      double product = 1;
      double sum = 0;
      for (int at = 0; at < phrase.size(); at++) {
        Term term = termOf(phrase.get(at));
        if (term.count() == 0) {
          continue;
        }
        if (term.stop && at > 0 && at + 1 < phrase.size()) {
          double odd =
              1 - share(term.before, phrase.get(at - 1)) * share(term.after, phrase.get(at + 1));
          product *= 1 + odd;
          sum -= odd;
        } else {
          product *= weight(term);
          sum += weight(term);
        }
      }
      // Several stop words, which only a long noun phrase has, could turn its sign.
      return product / (count * Math.max(Double.MIN_NORMAL, 1 + sum));
    }

    private double share(Multiset<String> neighbours, Token neighbour) {
      return (double) neighbours.count(neighbour.folded()) / Math.max(1, termOf(neighbour).count());
    }
  }

  @Override
  public double[] score(TaggedText text, List<Candidate> candidates) {
    Statistics statistics = new Statistics(text.tokens());
    return candidates.stream()
        .mapToDouble(
            one ->
                -statistics.weight(
                    text.tokens().subList(one.first().from(), one.first().to()),
                    one.spans().size()))
        .toArray();
  }

  static boolean isWord(Token token) {
    return token.word().kind() == Word.Kind.LETTERS;
  }

  static boolean isStop(Token token) {
    return token.functionWord()
        || token.tag() == Tag.PREPOSITION
        || token.word().text().length() < SHORTEST_WORD;
  }
}
