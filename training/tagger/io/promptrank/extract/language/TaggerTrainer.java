package io.promptrank.extract.language;

import static io.promptrank.extract.language.TaggerModel.TAGS;

import io.promptrank.extract.language.TaggerModel.Known;
import io.promptrank.extract.language.Treebank.Sentence;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Trains a {@link TaggerModel} by AdaGrad. The same corpus gives the same file. */
final class TaggerTrainer {
  private static final int FOLDS = 5;
  private static final int EPOCHS = 6;
  private static final float RATE = 0.1f;
  private static final double RARE_CLASS = 0.03;
  private static final double LOWER_CASED = 0.3;
  private static final double HIDDEN = 0.25;
  private static final int SMALLEST_KEPT = 3;

  /** For each clue, its weights and then the sums of their squared gradients. */
  private final Map<String, float[]> rows = new HashMap<>();

  private final Random random = new Random(1);

  private TaggerTrainer() {}

  /** Takes the path of a {@link Treebank}, and that of the model to write. */
  public static void main(String[] paths) throws IOException {
    write(train(Treebank.read(Path.of(paths[0]))), Files.newOutputStream(Path.of(paths[1])));
  }

  static TaggerModel train(List<Sentence> corpus) {
    // A sentence is seen through a lexicon made without it, so it has unknown words as new text
    // has.
    int foldSize = corpus.size() / FOLDS + 1;
    List<Map<String, Known>> lexicons = new ArrayList<>();
    for (int start = 0; start < corpus.size(); start += foldSize) {
      List<Sentence> others = new ArrayList<>(corpus.subList(0, start));
      others.addAll(corpus.subList(Math.min(start + foldSize, corpus.size()), corpus.size()));
      lexicons.add(lexicon(others));
    }
    TaggerTrainer trainer = new TaggerTrainer();
    List<Integer> order = new ArrayList<>(IntStream.range(0, corpus.size()).boxed().toList());
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
      Collections.shuffle(order, trainer.random);
      order.forEach(index -> trainer.learn(corpus.get(index), lexicons.get(index / foldSize)));
    }
    return new TaggerModel(lexicon(corpus), trainer.rounded());
  }

  private static Map<String, Known> lexicon(List<Sentence> corpus) {
    Map<String, int[]> counts = new HashMap<>();
    for (Sentence sentence : corpus) {
      for (int i = 0; i < sentence.words().size(); i++) {
        String word = TaggerClues.lower(sentence.words().get(i));
        counts.computeIfAbsent(word, w -> new int[TAGS])[sentence.tags().get(i).ordinal()]++;
      }
    }
    Map<String, Known> lexicon = new HashMap<>();
    counts.forEach(
        (word, byTag) -> {
          int total = IntStream.of(byTag).sum();
          StringBuilder classes = new StringBuilder();
          for (Tag tag : Tag.values()) {
            if (byTag[tag.ordinal()] > RARE_CLASS * total) {
              classes.append(TaggerClues.letter(tag));
            }
          }
          lexicon.put(word, new Known(classes.toString(), total));
        });
    return lexicon;
  }

  /** Some sentences lose their capitals and some long words are hidden, as in technical text. */
  private void learn(Sentence sentence, Map<String, Known> lexicon) {
    List<String> words =
        random.nextDouble() < LOWER_CASED
            ? sentence.words().stream().map(TaggerClues::lower).toList()
            : sentence.words();
    TaggerClues clues =
        new TaggerClues(
            words,
            word -> word.length() > 5 && random.nextDouble() < HIDDEN ? null : lexicon.get(word));
    boolean verb = false;
    for (int i = 0; i < words.size(); i++) {
      Tag tag = sentence.tags().get(i);
      step(clues.next(sentence.tags().subList(0, i), verb), tag);
      verb |= Tagger.isFinite(tag);
    }
  }

  private void step(List<String> clues, Tag right) {
    List<float[]> active =
        clues.stream().map(clue -> rows.computeIfAbsent(clue, c -> new float[2 * TAGS])).toList();
    float[] logits = new float[TAGS];
    for (float[] row : active) {
      for (int tag = 0; tag < TAGS; tag++) {
        logits[tag] += row[tag];
      }
    }
    float[] gradient = TaggerModel.softmax(logits);
    gradient[right.ordinal()]--;
    for (float[] row : active) {
      for (int tag = 0; tag < TAGS; tag++) {
        row[TAGS + tag] += gradient[tag] * gradient[tag];
        row[tag] -= RATE * gradient[tag] / (float) Math.sqrt(row[TAGS + tag] + 0.3f);
      }
    }
  }

  /** Clues whose weights are all small are left out. */
  private Map<String, byte[]> rounded() {
    Map<String, byte[]> weights = new HashMap<>();
    rows.forEach(
        (clue, row) -> {
          byte[] steps = new byte[TAGS];
          int largest = 0;
          for (int tag = 0; tag < TAGS; tag++) {
            steps[tag] =
                (byte) Math.max(-127, Math.min(127, Math.round(row[tag] / TaggerModel.STEP)));
            largest = Math.max(largest, Math.abs(steps[tag]));
          }
          if (largest >= SMALLEST_KEPT) {
            weights.put(clue, steps);
          }
        });
    return weights;
  }

  /** As {@link TaggerModel#read} reads it. */
  static void write(TaggerModel model, OutputStream stream) throws IOException {
    try (var out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(stream)))) {
      out.writeInt(model.lexicon().size());
      for (Map.Entry<String, Known> word : new TreeMap<>(model.lexicon()).entrySet()) {
        out.writeUTF(word.getKey());
        out.writeUTF(word.getValue().classes());
        out.writeInt(word.getValue().count());
      }
      out.writeInt(model.weights().size());
      for (Map.Entry<String, byte[]> clue : new TreeMap<>(model.weights()).entrySet()) {
        out.writeUTF(clue.getKey());
        out.write(clue.getValue());
      }
    }
  }
}
