package io.promptrank.lab.baseline;

import com.apporiented.algorithm.clustering.Cluster;
import com.apporiented.algorithm.clustering.DefaultClusteringAlgorithm;
import com.apporiented.algorithm.clustering.WeightedLinkageStrategy;
import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.lab.labels.Stems;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Candidates in groups by the stems that they share, and how near they stand in the text. */
final class TopicClusters {
  /** The members of a topic share a quarter of their stems, on average. */
  private static final double FARTHEST = 0.75;

  private TopicClusters() {}

  /**
   * Each topic has rising indexes into {@code candidates}, which are in order of first occurrence.
   */
  static List<int[]> of(TaggedText text, List<Candidate> candidates) {
    Stems stems = Stems.in(text.language().code());
    List<Set<String>> words =
        candidates.stream()
            .map(one -> Set.copyOf(Splitter.on(' ').splitToList(stems.of(one.firstSpelling()))))
            .toList();
    int count = words.size();
    double[][] distances = new double[count][count];
    for (int i = 0; i < count; i++) {
      for (int j = 0; j < count; j++) {
        double shared = Sets.intersection(words.get(i), words.get(j)).size();
        distances[i][j] = 1 - shared / (words.get(i).size() + words.get(j).size() - shared);
      }
    }
    // Weights of 1 make it the average over all pairs of members.
    Cluster all =
        new DefaultClusteringAlgorithm()
            .performWeightedClustering(
                distances,
                IntStream.range(0, count).mapToObj(String::valueOf).toArray(String[]::new),
                DoubleStream.generate(() -> 1).limit(count).toArray(),
                new WeightedLinkageStrategy());
    return cut(all).map(topic -> members(topic).sorted().toArray()).toList();
  }

  private static Stream<Cluster> cut(Cluster cluster) {
    return cluster.isLeaf() || cluster.getDistanceValue() <= FARTHEST + 1e-9
        ? Stream.of(cluster)
        : cluster.getChildren().stream().flatMap(TopicClusters::cut);
  }

  private static IntStream members(Cluster cluster) {
    return cluster.isLeaf()
        ? IntStream.of(Integer.parseInt(cluster.getName()))
        : cluster.getChildren().stream().flatMapToInt(TopicClusters::members);
  }

  /** The sum, over each pair of their places, of one over the distance in tokens. */
  static double nearness(Candidate one, Candidate other) {
    return one.spans().stream()
        .flatMapToDouble(
            own ->
                other.spans().stream()
                    .mapToDouble(span -> 1.0 / Math.max(1, Math.abs(span.from() - own.from()))))
        .sum();
  }
}
