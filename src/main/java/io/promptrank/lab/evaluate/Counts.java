package io.promptrank.lab.evaluate;

/** What precision and recall are made of, for one document or pooled over many. */
record Counts(long hits, long phrases, long labels) {
  static final Counts NONE = new Counts(0, 0, 0);

  Counts plus(Counts other) {
    return new Counts(hits + other.hits, phrases + other.phrases, labels + other.labels);
  }

  double precision() {
    return percent(hits, phrases);
  }

  double recall() {
    return percent(hits, labels);
  }

  double f1() {
    return percent(2 * hits, phrases + labels);
  }

  static double percent(long part, long whole) {
    return whole == 0 ? 0 : 100.0 * part / whole;
  }
}
