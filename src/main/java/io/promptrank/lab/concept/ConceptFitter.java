package io.promptrank.lab.concept;

import com.google.common.collect.Streams;
import io.promptrank.concept.ConceptFinder;
import io.promptrank.concept.ConceptTagger;
import io.promptrank.concept.ConceptWeights;
import io.promptrank.concept.Contender;
import io.promptrank.concept.Network;
import io.promptrank.concept.Precedents;
import io.promptrank.document.Options;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Learns from a user's tagged documents, starting from the shipped weights. */
public record ConceptFitter(ConceptFinder finder, boolean byMeaning, double penalty) {
  public static final int LEAST_DOCUMENTS = 10;
  private static final int HELD_OUT = 5;
  private static final int COUNT = Options.NONE.topConcepts();
  private static final double PULL = 20;

  /** The weights for all the documents, and how those for four fifths did on the rest. */
  public record Fitted(ConceptWeights weights, TagQuality shipped, TagQuality fitted) {
    public String verdict() {
      return "On %d documents that were held out, F1@%d is %s with fitted weights and %s with the shipped ones. %s"
          .formatted(
              fitted.documents(),
              COUNT,
              ConceptEvaluation.tenths(fitted.f1()),
              ConceptEvaluation.tenths(shipped.f1()),
              fitted.f1() > shipped.f1()
                  ? "The fitted ones are better: load them with --concept-weights FILE."
                  : "The fitted ones are no better, so keep the shipped ones, or tag more documents.");
    }
  }

  public Fitted fit(List<Example> examples) {
    List<Example> shuffled = new ArrayList<>(examples);
    Collections.shuffle(shuffled, new Random(1));
    int held = examples.size() / HELD_OUT;
    ConceptTagger trial =
        new ConceptTagger(finder, weights(shuffled.subList(held, shuffled.size())));
    List<ConceptEvaluation.Row> rows =
        ConceptEvaluation.of("", shuffled.subList(0, held), trial, Options.NONE);
    return new Fitted(weights(examples), rows.get(1).quality(), rows.get(2).quality());
  }

  /** Each document's clues come from the others alone, as a new document's will. */
  private ConceptWeights weights(List<Example> examples) {
    Precedents precedents =
        new Precedents(
            examples.parallelStream()
                .map(one -> finder.read(one.document()).asPrecedent(one.concepts()))
                .toList(),
            finder.taxonomy().size());
    List<List<Contender>> contenders =
        IntStream.range(0, examples.size())
            .parallel()
            .mapToObj(i -> finder.read(examples.get(i).document()).contenders(precedents, i))
            .toList();
    Network start = ConceptWeights.shipped(byMeaning, finder.taxonomy()).network();
    List<NetworkTrainer.Case> cases = cases(examples, contenders);
    Network network = cases.isEmpty() ? start : NetworkTrainer.train(cases, start, PULL * penalty);
    return new ConceptWeights(
        byMeaning, network, floor(network, examples, contenders), precedents, "");
  }

  public static List<NetworkTrainer.Case> cases(
      List<Example> examples, List<List<Contender>> contenders) {
    return Streams.zip(
            examples.stream(),
            contenders.stream(),
            (example, own) ->
                own.stream()
                    .map(
                        one ->
                            new NetworkTrainer.Case(
                                one.clues(), example.concepts().contains(one.concept()))))
        .flatMap(own -> own)
        .toList();
  }

  /** The one with the best F1. */
  private static double floor(
      Network network, List<Example> examples, List<List<Contender>> contenders) {
    List<List<ConceptTagger.Scored>> best =
        contenders.stream().map(own -> ConceptTagger.best(own, network, COUNT, 0)).toList();
    return IntStream.rangeClosed(1, 20)
        .mapToObj(step -> step / 50.0)
        .max(
            Comparator.comparingDouble(
                floor ->
                    Streams.zip(
                            best.stream(),
                            examples.stream(),
                            (own, example) ->
                                TagQuality.Tally.ofScored(
                                        own.stream().filter(one -> one.score() >= floor).toList(),
                                        example)
                                    .f1())
                        .mapToDouble(f1 -> f1)
                        .sum()))
        .orElseThrow();
  }
}
