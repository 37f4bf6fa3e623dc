package io.promptrank.cli;

import io.promptrank.eval.LabelledDocument;
import io.promptrank.eval.Prediction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Where {@code evaluate} gets a document's phrases from. */
@FunctionalInterface
interface Predictor {
  /**
   * Called for each document in turn, on one thread. The slow part is left to the supplier, which
   * any thread may call.
   *
   * @param data the path that the user gave
   * @param location the document's file and line
   */
  Supplier<Prediction> prepare(Path data, LabelledDocument document, String location)
      throws IOException;
}
