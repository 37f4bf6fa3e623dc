package io.promptrank.extract.score.query;

import com.google.common.primitives.Ints;
import io.promptrank.model.graph.Architecture;
import io.promptrank.model.runtime.LanguageModel;
import io.promptrank.model.runtime.LanguageModel.Query;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Runs the encoder once for a text, and the decoder once for each micro-batch of its phrases. */
record TreeDecoder(LanguageModel model, int maxNodes, Memo memo) {

  /** The opening, as many of the tokens as the encoder reads, and the end token. */
  int[] source(int[] tokens) {
    int[] all = Ints.concat(model.opening(), tokens);
    int[] source = Arrays.copyOf(all, Math.min(all.length + 1, Architecture.MAX_SOURCE_TOKENS));
    source[source.length - 1] = model.endToken();
    return source;
  }

  List<Likelihood> score(int[] source, List<Continuation> continuations) {
    if (continuations.isEmpty()) {
      return List.of();
    }
    List<MicroBatch> batches = MicroBatch.cut(continuations, maxNodes);
    List<Query> queries = batches.stream().map(batch -> query(batch, continuations)).toList();
    List<int[]> question = new ArrayList<>(List.of(source));
    queries.forEach(q -> question.addAll(List.of(q.tokens(), q.parents(), q.nodes(), q.next())));
    float[] logProbs = memo.answer(question, () -> model.logProbs(source, queries));

    Likelihood[] likelihoods = new Likelihood[continuations.size()];
    int at = 0;
    for (MicroBatch batch : batches) {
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
    return List.of(likelihoods);
  }

  /** Asks, for each member in turn, about its scored tokens and then its endings. */
  private static Query query(MicroBatch batch, List<Continuation> continuations) {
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
    return new Query(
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
