package io.promptrank.model;

import java.io.IOException;

/** Adds matrix products to a graph, in one precision. Activations are {@code [rows, width]}. */
interface Products {
  /** {@code x · weightsᵀ}. */
  String linear(String x, Matrix weights) throws IOException;

  /** {@code relu(x · innerᵀ) · outerᵀ}. */
  String reluBetween(String x, Matrix inner, Matrix outer) throws IOException;
}
