package io.promptrank.lab.fit;

import io.promptrank.extract.score.Evidence;
import io.promptrank.extract.score.Signal;
import java.util.function.ToDoubleBiFunction;

/**
 * The penalties on squared changes to the weights, which were chosen by cross-validation. An
 * infinite one leaves a weight as it was.
 *
 * @param signals for a signal, and the index of a column
 * @param offsets on an offset for each document, if above zero. It takes up how freely the document
 *     was labelled, and so leaves the weights to tell its phrases apart.
 */
record Penalties(ToDoubleBiFunction<Signal, Integer> signals, double words, double offsets) {
  static final double FIXED = Double.POSITIVE_INFINITY;

  static final Penalties TEXT =
      new Penalties((signal, column) -> inFormat1(signal, column, 30), 3, 0);

  /**
   * Beside the models, the text's signals are held back: they are many, and follow a corpus's
   * habits.
   */
  static final Penalties ALL =
      new Penalties(
          (signal, column) ->
              inFormat1(signal, column, signal == Signal.BIAS || signal.needsModel() ? 10 : 1000),
          8,
          0.5);

  static final Penalties SPANS = new Penalties(Penalties::ofSpans, FIXED, 0.5);

  /** The tagger's score has the models' signals already. */
  static final Penalties SPANS_AND_MODEL =
      new Penalties(
          (signal, column) ->
              signal.needsModel() ? (column == 0 ? 100 : FIXED) : ofSpans(signal, column),
          FIXED,
          0.5);

  /** With every penalty multiplied, but that on the bias. */
  Penalties times(double factor) {
    return new Penalties(
        (signal, column) ->
            signals.applyAsDouble(signal, column) * (signal == Signal.BIAS ? 1 : factor),
        words * factor,
        offsets);
  }

  private static double inFormat1(Signal signal, int column, double penalty) {
    return Signal.OF_FORMAT_1.contains(signal) && column < Evidence.COLUMNS_OF_FORMAT_1
        ? penalty
        : FIXED;
  }

  /** The styles choose a labeller's habits, and may change with a text's length. */
  private static double ofSpans(Signal signal, int column) {
    return switch (signal) {
      case BIAS -> 1;

      // The selector weighs it.
      case ONLY_IN_ENGLISH -> FIXED;
      // It would get a negative weight, which gains little and lifts runs such as "and reviewed".
      case STYLE_NOUN_PHRASE -> FIXED;
      default ->
          Signal.OF_FORMAT_1.contains(signal) ? ofText(signal, column) : column == 0 ? 60 : 150;
    };
  }

  private static double ofText(Signal signal, int column) {
    return column == 0 && !signal.needsModel() ? 600 : FIXED;
  }
}
