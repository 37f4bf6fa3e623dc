package io.promptrank.score;

import io.promptrank.model.T5;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Runs the encoder once for a text, and the decoder once for each micro-batch of its phrases. */
final class TreeScorer {
  /**
   * Enough rows to repay reading the weights, and few enough to keep attention among them cheap.
   */
  static final int MICRO_BATCH_NODES = 160;

  private final T5 model;
  private final int maxNodes;

  TreeScorer(T5 model, int maxNodes) {
    this.model = model;
    this.maxNodes = maxNodes;
  }

  List<Likelihood> score(int[] source, List<Continuation> continuations) {
    if (continuations.isEmpty()) {
      return List.of();
    }
    Likelihood[] likelihoods = new Likelihood[continuations.size()];
    try (T5.Reading reading = model.read(source)) {
      for (MicroBatch batch : MicroBatch.cut(continuations, maxNodes)) {
        float[] logProbs = decode(reading, batch, continuations);
        int at = 0;
        for (MicroBatch.Member member : batch.members()) {
          Continuation asked = continuations.get(member.index());
          int endings = at + asked.tokens().length - asked.firstScored();
          int end = endings + asked.endings().length;
          likelihoods[member.index()] =
              new Likelihood(
                  Arrays.copyOfRange(logProbs, at, endings), logSumExp(logProbs, endings, end));
          at = end;
        }
      }
    }
    return List.of(likelihoods);
  }

  /** For each member in turn, the log-probabilities of its scored tokens and then its endings. */
  private static float[] decode(
      T5.Reading reading, MicroBatch batch, List<Continuation> continuations) {
    IntStream.Builder nodes = IntStream.builder();
    IntStream.Builder next = IntStream.builder();
    for (MicroBatch.Member member : batch.members()) {
      Continuation asked = continuations.get(member.index());
      int length = asked.tokens().length;
      for (int i = asked.firstScored(); i < length; i++) {
        nodes.add(member.nodes()[i - 1]);
        next.add(asked.tokens()[i]);
      }
      for (int ending : asked.endings()) {
        nodes.add(member.nodes()[length - 1]);
        next.add(ending);
      }
    }
    return reading.logProbs(
        batch.tokens(), batch.parents(), nodes.build().toArray(), next.build().toArray());
  }

  private static float logSumExp(float[] values, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += Math.exp(values[i]);
    }
    return (float) Math.log(Math.max(sum, Double.MIN_NORMAL));
  }
}
