package io.promptrank.lab.baseline;

import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.Tag;
import io.promptrank.extract.language.Token;
import io.promptrank.lab.labels.Stems;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * PageRank over the stems of nouns and adjectives that occur near each other. A phrase has the sum
 * of its words' ranks.
 *
 * @param window two words are linked if so many tokens hold both
 * @param weighted whether a link counts as often as it occurs, or once
 */
record WordRank(int window, boolean weighted) implements Baseline {
  /** Mihalcea and Tarau 2004. */
  static final WordRank TEXT_RANK = new WordRank(2, false);

  /** Wan and Xiao 2008. */
  static final WordRank SINGLE_RANK = new WordRank(10, true);

  @Override
  public double[] score(TaggedText text, List<Candidate> candidates) {
    Stems stems = Stems.in(text.language().code());
    Map<String, Integer> known = new HashMap<>();
    int[] nodes =
        text.tokens().stream()
            .mapToInt(
                token ->
                    isContent(token)
                        ? known.computeIfAbsent(stems.of(token.word().text()), stem -> known.size())
                        : -1)
            .toArray();
    double[][] links = new double[known.size()][known.size()];
    for (int at = 0; at < nodes.length; at++) {
      for (int other = at + 1; other < Math.min(nodes.length, at + window); other++) {
        if (nodes[at] >= 0 && nodes[other] >= 0) {
          double weight = weighted ? links[nodes[at]][nodes[other]] + 1 : 1;
          links[nodes[at]][nodes[other]] = weight;
          links[nodes[other]][nodes[at]] = weight;
        }
      }
    }
    double[] ranks = PageRanks.of(links);
    return candidates.stream()
        .map(Candidate::first)
        .mapToDouble(
            span ->
                Arrays.stream(nodes, span.from(), span.to())
                    .mapToDouble(node -> node < 0 ? 0 : ranks[node])
                    .sum())
        .toArray();
  }

  static boolean isContent(Token token) {
    return !token.stopWord() && (token.tag().isNoun() || token.tag() == Tag.ADJECTIVE);
  }
}
