package io.promptrank.lab.baseline;

import static java.util.stream.Collectors.joining;

import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.model.runtime.Embedder;
import io.promptrank.model.runtime.SentenceModel;
import java.util.Arrays;
import java.util.List;

/**
 * Bennani-Smires and others 2018: the cosine of a phrase's sentence vector with that of the text's
 * nouns and adjectives.
 */
record EmbedRank(SentenceModel model) implements Baseline {
  @Override
  public double[] score(TaggedText text, List<Candidate> candidates) {
    String content =
        text.tokens().stream()
            .filter(WordRank::isContent)
            .map(token -> token.word().text())
            .collect(joining(" "));
    float[] whole = model.embed(List.of(content))[0];
    return Arrays.stream(model.embed(candidates.stream().map(Candidate::firstSpelling).toList()))
        .mapToDouble(phrase -> Embedder.dot(phrase, whole))
        .toArray();
  }
}
