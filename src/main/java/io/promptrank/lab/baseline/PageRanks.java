package io.promptrank.lab.baseline;

import java.util.stream.IntStream;
import org.jgrapht.alg.scoring.PageRank;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleDirectedWeightedGraph;

/** PageRank over nodes that are numbered from 0. A node votes for another by an edge's weight. */
final class PageRanks {
  private static final double DAMPING = 0.85;
  private static final int MAX_ITERATIONS = 200;
  private static final double TOLERANCE = 1e-9;

  private PageRanks() {}

  /** They add up to 1. {@code weights[from][to]} is 0 where there is no edge. */
  static double[] of(double[][] weights) {
    var graph =
        new SimpleDirectedWeightedGraph<Integer, DefaultWeightedEdge>(DefaultWeightedEdge.class);
    IntStream.range(0, weights.length).forEach(graph::addVertex);
    for (int from = 0; from < weights.length; from++) {
      for (int to = 0; to < weights.length; to++) {
        if (from != to && weights[from][to] > 0) {
          graph.setEdgeWeight(graph.addEdge(from, to), weights[from][to]);
        }
      }
    }
    var ranks = new PageRank<>(graph, DAMPING, MAX_ITERATIONS, TOLERANCE);
    return IntStream.range(0, weights.length).mapToDouble(ranks::getVertexScore).toArray();
  }
}
