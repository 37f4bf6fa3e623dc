package io.promptrank.lab.baseline;

import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.TaggedText;
import java.util.Arrays;
import java.util.List;

/**
 * Bougouin, Boudin and Daille 2013: PageRank over topics, linked by how near their members stand.
 * Each topic gives only its first candidate.
 */
final class TopicRank implements Baseline {
  @Override
  public double[] score(TaggedText text, List<Candidate> candidates) {
    List<int[]> topics = TopicClusters.of(text, candidates);
    double[][] links = new double[topics.size()][topics.size()];
    for (int i = 0; i < links.length; i++) {
      for (int j = 0; j < i; j++) {
        for (int one : topics.get(i)) {
          for (int other : topics.get(j)) {
            links[i][j] += TopicClusters.nearness(candidates.get(one), candidates.get(other));
          }
        }
        links[j][i] = links[i][j];
      }
    }
    double[] ranks = PageRanks.of(links);
    double[] scores = new double[candidates.size()];
    Arrays.fill(scores, Double.NaN);
    for (int i = 0; i < ranks.length; i++) {
      scores[topics.get(i)[0]] = ranks[i];
    }
    return scores;
  }
}
