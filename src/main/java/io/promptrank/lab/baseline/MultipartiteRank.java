package io.promptrank.lab.baseline;

import com.google.common.primitives.Ints;
import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.TaggedText;
import java.util.List;

/**
 * Boudin 2018: PageRank over candidates, each linked to those of other topics. A topic's first
 * candidate also gets the votes for the rest of its topic, and more so the earlier it comes itself,
 * as in the author's program.
 */
final class MultipartiteRank implements Baseline {
  private static final double ALPHA = 1.1;

  @Override
  public double[] score(TaggedText text, List<Candidate> candidates) {
    double[][] links = new double[candidates.size()][candidates.size()];
    for (int[] topic : TopicClusters.of(text, candidates)) {
      int first = topic[0];
      double promotion = ALPHA * Math.exp(1.0 / (candidates.get(first).first().from() + 1));
      for (int voter = 0; voter < links.length; voter++) {
        for (int member : Ints.contains(topic, voter) ? new int[0] : topic) {
          double nearness = TopicClusters.nearness(candidates.get(voter), candidates.get(member));
          links[voter][member] += nearness;
          links[voter][first] += member == first ? 0 : promotion * nearness;
        }
      }
    }
    return PageRanks.of(links);
  }
}
