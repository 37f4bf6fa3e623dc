package io.promptrank.lab.heatmap;

import io.promptrank.extract.text.Stretch;
import io.promptrank.extract.text.Transcript;
import io.promptrank.extract.text.Word;
import io.promptrank.lab.labels.Stems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A document's labels, and where its text has them. They match by stems, as in an evaluation. */
final class Labels {
  /** Bounds the search from each word. */
  private static final int MAX_TOKENS = 32;

  /** The first spelling among the labels with the same stems. */
  record Label(String text, String stems, List<Stretch> places) {}

  private final Stems stemmer;
  private final Map<String, Label> inOrder = new LinkedHashMap<>();
  private final NavigableMap<String, Label> sorted = new TreeMap<>();
  private final Map<String, String> knownStems = new HashMap<>();

  Labels(List<String> labels, Transcript transcript, Stems stemmer) {
    this.stemmer = stemmer;
    for (String label : labels) {
      inOrder.computeIfAbsent(
          stemmer.of(label), stems -> new Label(label, stems, new ArrayList<>()));
    }
    sorted.putAll(inOrder);
    if (!labels.isEmpty()) {
      for (Transcript.Block block : transcript.blocks()) {
        List<Word> words = transcript.words(block).stream().flatMap(Labels::parts).toList();
        for (int first = 0; first < words.size(); first++) {
          search(
              transcript.text(), words.subList(first, Math.min(words.size(), first + MAX_TOKENS)));
        }
      }
    }
  }

  /** A label may start after an elision, as "eau" does in "l'eau". */
  private static Stream<Word> parts(Word word) {
    int cut = word.text().indexOf('\'') + 1;
    int length = word.text().length();
    return word.kind() == Word.Kind.LETTERS && cut > 0 && cut < length
        ? Stream.of(word.part(0, cut), word.part(cut, length))
        : Stream.of(word);
  }

  /**
   * Finds the labels that start with the first token. Stems go by white space, and tokens do not.
   */
  private void search(String text, List<Word> tokens) {
    int start = tokens.get(0).start();
    int wordStart = start;
    String before = "";
    for (int i = 0; i < tokens.size(); i++) {
      int end = tokens.get(i).end();
      String stems =
          before + knownStems.computeIfAbsent(text.substring(wordStart, end), stemmer::of);
      Label label = inOrder.get(stems);
      if (label != null) {
        label.places().add(new Stretch(start, end));
      }
      if (i + 1 < tokens.size() && tokens.get(i + 1).start() > end) {
        before = stems + " ";
        wordStart = tokens.get(i + 1).start();
        String longer = sorted.ceilingKey(before);
        if (longer == null || !longer.startsWith(before)) {
          return;
        }
      }
    }
  }

  List<Label> all() {
    return List.copyOf(inOrder.values());
  }

  boolean has(String phrase) {
    return inOrder.containsKey(stemmer.of(phrase));
  }
}
