package io.promptrank.extract.language;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import opennlp.tools.ml.model.MaxentModel;
import opennlp.tools.postag.POSContextGenerator;
import opennlp.tools.postag.POSModel;
import opennlp.tools.postag.POSTaggerFactory;

/**
 * One of OpenNLP's models for Universal Dependencies. It is asked word by word, since OpenNLP's own
 * search gives the best tag's probability and no other's.
 */
final class StockTagger implements WordTagger {
  /** Corrects what the model makes of a word, given the sentence in lower case. */
  interface Amendment {
    Tagging of(List<String> sentence, List<Tagging> taggings, int at);
  }

  private final Amendment amendment;
  private final MaxentModel model;
  private final POSTaggerFactory factory;

  /** Each remembers its last sentence, so it serves one thread at a time. They are slow to make. */
  private final Queue<POSContextGenerator> idle = new ConcurrentLinkedQueue<>();

  private final Tag[] tags;

  /** Takes the name of a model at the root of the class path. */
  StockTagger(String name, Amendment amendment) throws IOException {
    this.amendment = amendment;
    try (InputStream in = StockTagger.class.getResourceAsStream("/" + name)) {
      POSModel whole = new POSModel(in);
      model = whole.getArtifact("pos.model");
      factory = whole.getFactory();
    }
    tags = new Tag[model.getNumOutcomes()];
    // A contraction has a tag for each part, as ADP+DET.
    Arrays.setAll(tags, i -> Tag.of(model.getOutcome(i).replaceFirst("\\+.*", ""), ""));
  }

  @Override
  public List<Tagging> tag(List<String> sentence) {
    POSContextGenerator clues = Objects.requireNonNullElseGet(idle.poll(), this::newClues);
    String[] words = sentence.toArray(String[]::new);
    String[] outcomes = new String[words.length];
    List<Tagging> taggings = new ArrayList<>();
    for (int at = 0; at < words.length; at++) {
      double[] odds = model.eval(clues.getContext(at, words, outcomes, null));
      outcomes[at] = model.getBestOutcome(odds);
      float[] probabilities = new float[Tag.values().length];
      for (int outcome = 0; outcome < odds.length; outcome++) {
        probabilities[tags[outcome].ordinal()] += (float) odds[outcome];
      }
      taggings.add(new Tagging(Tagger.choose(probabilities), probabilities));
    }
    idle.add(clues);
    List<String> lower = sentence.stream().map(TaggerClues::lower).toList();
    for (int at = 0; at < words.length; at++) {
      taggings.set(at, amendment.of(lower, taggings, at));
    }
    return taggings;
  }

  private synchronized POSContextGenerator newClues() {
    return factory.getPOSContextGenerator(0);
  }

  /** The model keeps no counts, but it has weights only for the words that it met several times. */
  @Override
  public int count(String word) {
    double[] odds = model.eval(new String[] {"w=" + word});
    return Arrays.stream(odds).allMatch(p -> p == odds[0]) ? 0 : 1;
  }
}
