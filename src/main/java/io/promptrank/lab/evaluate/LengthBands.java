package io.promptrank.lab.evaluate;

import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import io.promptrank.document.Options;
import io.promptrank.extract.text.Prose;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Gathers marks by their documents' length, in bands that double. For one thread at a time. */
final class LengthBands {
  private static final int FIRST_BAND = 50;
  private static final int LAST_BAND = FIRST_BAND << 9;

  private final SortedMap<Integer, List<Marks>> bands = new TreeMap<>();

  /** The words of the whole document, as far as they decide its band. */
  static int wordsOf(Document document, Markup usual) {
    Markup markup = document.options().orElse(Options.NONE.withMarkup(usual)).markup();
    return Prose.read(document, markup, LAST_BAND).wordCount();
  }

  void add(int words, Marks marks) {
    int from = FIRST_BAND * Integer.highestOneBit(Math.min(words, LAST_BAND) / FIRST_BAND);
    bands.computeIfAbsent(from, band -> new ArrayList<>()).add(marks);
  }

  /** Those that have documents, shortest first. */
  List<Summary> summaries() {
    return bands.entrySet().stream()
        .map(band -> Summary.of(nameOf(band.getKey()), band.getValue()))
        .toList();
  }

  private static String nameOf(int from) {
    return from == LAST_BAND ? from + "+" : from + "-" + (Math.max(FIRST_BAND, 2 * from) - 1);
  }
}
