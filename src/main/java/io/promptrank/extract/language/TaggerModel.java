package io.promptrank.extract.language;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;

/**
 * A multinomial logistic regression from {@link TaggerClues} to tags.
 *
 * @param lexicon the corpus's words, in lower case
 * @param weights for each clue, a weight for each tag, in units of {@link #STEP}
 */
record TaggerModel(Map<String, Known> lexicon, Map<String, byte[]> weights) {
  static final int TAGS = Tag.values().length;
  static final float STEP = 1 / 16f;

  /** The {@linkplain TaggerClues#letter letters} of the classes that a word can have. */
  record Known(String classes, int count) {}

  float[] probabilities(List<String> clues) {
    float[] logits = new float[TAGS];
    for (String clue : clues) {
      byte[] row = weights.get(clue);
      for (int tag = 0; row != null && tag < TAGS; tag++) {
        logits[tag] += row[tag] * STEP;
      }
    }
    return softmax(logits);
  }

  /** Overwrites {@code logits}. */
  static float[] softmax(float[] logits) {
    float sum = 0;
    for (int tag = 0; tag < TAGS; tag++) {
      logits[tag] = (float) Math.exp(logits[tag]);
      sum += logits[tag];
    }
    for (int tag = 0; tag < TAGS; tag++) {
      logits[tag] /= sum;
    }
    return logits;
  }

  static TaggerModel read(InputStream stream) throws IOException {
    var in = new DataInputStream(new BufferedInputStream(new GZIPInputStream(stream)));
    Map<String, Known> lexicon = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      lexicon.put(in.readUTF(), new Known(in.readUTF(), in.readInt()));
    }
    int clues = in.readInt();
    Map<String, byte[]> weights = new HashMap<>(2 * clues);
    for (int left = clues; left > 0; left--) {
      weights.put(in.readUTF(), in.readNBytes(TAGS));
    }
    return new TaggerModel(lexicon, weights);
  }
}
