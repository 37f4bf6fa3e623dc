package io.promptrank.extract.score.query;

import java.util.List;
import java.util.function.Supplier;

/** Stands before a model, and may remember its answers. Thread-safe. */
@FunctionalInterface
public interface Memo {
  /** Remembers nothing. */
  Memo NONE = (question, model) -> model.get();

  /** {@code question} holds all of the model's input, since the layout affects the numbers. */
  float[] answer(List<int[]> question, Supplier<float[]> model);
}
