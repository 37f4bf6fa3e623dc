package io.promptrank.extract.score;

import io.promptrank.document.Warning;
import io.promptrank.extract.score.query.BlankQuery;
import io.promptrank.extract.score.query.DecoderBudget;
import io.promptrank.extract.score.query.Likelihood;
import io.promptrank.extract.score.query.SimilarityQuery;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The signals from the language model and the sentence model, for the shortlist of an earlier
 * score.
 */
public record ModelScorer(
    BlankQuery blanks, @Nullable SimilarityQuery similarities, int maxWindows, Shortlist list)
    implements Scorer {
  private static final double ALPHA = 0.6;
  private static final int OPENING_WORDS = 16;

  /** Ranks and z-scores are measured against the text's own shortlist, which is asked first. */
  @Override
  public void score(CandidateTable table) {
    if (table.contenders().isEmpty()) {
      return;
    }
    Set<Evidence> shortlist = new LinkedHashSet<>(list.of(table, table.found()));
    int peers = shortlist.size();
    shortlist.addAll(list.of(table, table.contenders()));
    DecoderBudget budget = new DecoderBudget();
    addTo(List.copyOf(shortlist), peers, table.text().prose().text(), budget);
    if (budget.refusedAny()) {
      table.warn(Warning.TRUNCATED);
    }
  }

  private void addTo(List<Evidence> shortlist, int peers, String text, DecoderBudget budget) {
    List<Evidence> asked = new ArrayList<>();
    List<String> phrases = new ArrayList<>();
    List<int[]> tokens = new ArrayList<>();
    int askedPeers = 0;
    for (int i = 0; i < shortlist.size(); i++) {
      String phrase = shortlist.get(i).candidate().spelling();
      int[] own = blanks.tokens(phrase);
      if (budget.take(own.length)) {
        asked.add(shortlist.get(i));
        phrases.add(phrase);
        tokens.add(own);
        askedPeers += i < peers ? 1 : 0;
      }
    }
    if (!asked.isEmpty()) {
      Cohort cohort = new Cohort(asked, askedPeers == 0 ? asked.size() : askedPeers);
      List<String> windows = Windows.of(text, maxWindows);
      likelihoods(cohort, tokens, windows.get(0));
      further(cohort, tokens, windows.subList(1, windows.size()), budget);
      if (similarities != null) {
        cosines(similarities, cohort, phrases, text);
      }
    }
    asked.forEach(Evidence::markModelSignals);
  }

  private void likelihoods(Cohort cohort, List<int[]> tokens, String window) {
    List<Likelihood> likelihoods = blanks.score(window, tokens);
    for (int i = 0; i < tokens.size(); i++) {
      Evidence evidence = cohort.all().get(i);
      Likelihood likelihood = likelihoods.get(i);
      float first = likelihood.tokens()[0];
      evidence.set(Signal.FIRST_TOKEN, first);
      evidence.set(Signal.LATER_TOKENS, likelihood.sum() - first - likelihood.ending());
      evidence.set(Signal.ENDING, likelihood.ending());
      evidence.set(Signal.LOG_TOKENS, Math.log(tokens.get(i).length));
      // The vocabulary is in order of frequency, so by Zipf's law a token's log id is its surprise.
      evidence.set(
          Signal.LOG_RARITY,
          Math.log1p(Arrays.stream(tokens.get(i)).mapToDouble(Math::log1p).sum()));
    }
    double[] normalised = normalised(likelihoods);
    cohort.set(Signal.LIKELIHOOD, normalised);
    cohort.set(Signal.LIKELIHOOD_Z, cohort.zScores(normalised));
    cohort.set(Signal.LIKELIHOOD_LOG_RANK, cohort.logRanks(normalised));
  }

  /** A window counts for less the further it is from the opening. */
  private void further(
      Cohort cohort, List<int[]> tokens, List<String> windows, DecoderBudget budget) {
    int cost = tokens.stream().mapToInt(phrase -> phrase.length).sum();
    for (int window = 0; window < windows.size() && budget.takeAll(cost); window++) {
      double[] scores = cohort.zScores(normalised(blanks.score(windows.get(window), tokens)));
      for (int i = 0; i < scores.length; i++) {
        Evidence evidence = cohort.all().get(i);
        double best = evidence.signals()[Signal.BEST_FURTHER_LIKELIHOOD_Z.ordinal()];
        evidence.add(Signal.FURTHER_LIKELIHOOD_Z, scores[i] / (window + 2));
        evidence.set(
            Signal.BEST_FURTHER_LIKELIHOOD_Z, window == 0 ? scores[i] : Math.max(best, scores[i]));
      }
    }
  }

  private static void cosines(
      SimilarityQuery similarities, Cohort cohort, List<String> phrases, String text) {
    int count = phrases.size();
    List<String> texts = new ArrayList<>(phrases);
    texts.add(text);
    texts.add(Windows.firstWords(text, OPENING_WORDS));
    float[][] cosines = similarities.cosines(texts);
    double[] toText = new double[count];
    for (int i = 0; i < count; i++) {
      Evidence evidence = cohort.all().get(i);
      toText[i] = cosines[i][count];
      evidence.set(Signal.OPENING_SIMILARITY, cosines[i][count + 1]);
      for (int peer = 0; peer < cohort.peers(); peer++) {
        evidence.add(Signal.SIMILARITY_TO_CANDIDATES, cosines[i][peer] / cohort.peers());
      }
    }
    cohort.set(Signal.SIMILARITY, toText);
    cohort.set(Signal.SIMILARITY_Z, cohort.zScores(toText));
    cohort.set(Signal.SIMILARITY_LOG_RANK, cohort.logRanks(toText));
  }

  private static double[] normalised(List<Likelihood> likelihoods) {
    return likelihoods.stream().mapToDouble(likelihood -> likelihood.normalised(ALPHA)).toArray();
  }

  /** Candidates, with a value for each measured against those of the first {@code peers}. */
  private record Cohort(List<Evidence> all, int peers) {
    private static final double MAX_Z = 4;

    void set(Signal signal, double[] values) {
      for (int i = 0; i < values.length; i++) {
        all.get(i).set(signal, values[i]);
      }
    }

    double[] zScores(double[] values) {
      double mean = Arrays.stream(values, 0, peers).sum() / peers;
      double squares = Arrays.stream(values, 0, peers).map(v -> (v - mean) * (v - mean)).sum();
      double deviation = Math.sqrt(squares / peers) + 1e-6;
      return Arrays.stream(values)
          .map(value -> Math.max(-MAX_Z, Math.min(MAX_Z, (value - mean) / deviation)))
          .toArray();
    }

    double[] logRanks(double[] values) {
      return Arrays.stream(values)
          .map(
              value ->
                  Math.log1p(
                      (double) Arrays.stream(values, 0, peers).filter(v -> v > value).count()))
          .toArray();
    }
  }
}
