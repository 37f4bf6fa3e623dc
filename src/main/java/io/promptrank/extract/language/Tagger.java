package io.promptrank.extract.language;

import java.util.ArrayList;
import java.util.List;

/** Tags a sentence from left to right. Thread-safe. */
record Tagger(TaggerModel model) implements WordTagger {
  // A noun taken for a verb loses a keyphrase for good; the other mistake only adds a candidate.
  private static final float NOUN_PHRASE_ODDS = 4;
  private static final Tag[] TAGS = Tag.values();

  @Override
  public List<Tagging> tag(List<String> sentence) {
    TaggerClues clues = new TaggerClues(sentence, model.lexicon()::get);
    List<Tagging> taggings = new ArrayList<>();
    List<Tag> tags = new ArrayList<>();
    boolean verb = false;
    while (tags.size() < sentence.size()) {
      float[] probabilities = model.probabilities(clues.next(tags, verb));
      Tag tag = choose(probabilities);
      verb |= isFinite(tag);
      tags.add(tag);
      taggings.add(new Tagging(tag, probabilities));
    }
    return taggings;
  }

  @Override
  public int count(String word) {
    TaggerModel.Known known = model.lexicon().get(word);
    return known == null ? 0 : known.count();
  }

  static boolean isFinite(Tag tag) {
    return tag == Tag.VERB || tag == Tag.AUXILIARY;
  }

  static Tag choose(float[] probabilities) {
    float common = probabilities[Tag.NOUN.ordinal()];
    float proper = probabilities[Tag.PROPER_NOUN.ordinal()];
    Tag best = common >= proper ? Tag.NOUN : Tag.PROPER_NOUN;
    float most = (common + proper) * NOUN_PHRASE_ODDS;
    for (Tag tag : TAGS) {
      float weight = probabilities[tag.ordinal()] * (tag == Tag.ADJECTIVE ? NOUN_PHRASE_ODDS : 1);
      if (weight > most) {
        best = tag;
        most = weight;
      }
    }
    return best;
  }
}
