package io.promptrank.lab.baseline;

import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.model.runtime.Embedder;
import io.promptrank.model.runtime.SentenceModel;
import java.util.Arrays;
import java.util.List;

/**
 * Bennani-Smires and others 2018: the cosine of a phrase's sentence vector with the text's. The
 * paper keeps only the text's nouns and adjectives, which suits its bag of words and not a BERT.
 */
record EmbedRank(SentenceModel model) implements Baseline {
  @Override
  public double[] score(TaggedText text, List<Candidate> candidates) {
    float[] whole = model.embed(List.of(text.prose().text()))[0];
    return Arrays.stream(model.embed(candidates.stream().map(Candidate::firstSpelling).toList()))
        .mapToDouble(phrase -> Embedder.dot(phrase, whole))
        .toArray();
  }
}
