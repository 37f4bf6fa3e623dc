package io.promptrank.model;

import java.io.IOException;

/** Weights that are read a row at a time. In a linear layer, a row makes one output. */
record Matrix(int rows, int columns, Rows source) {

  @FunctionalInterface
  interface Rows {
    float[] read(int row) throws IOException;
  }

  float[] row(int row) throws IOException {
    return source.read(row);
  }

  Matrix times(float factor) {
    return new Matrix(
        rows,
        columns,
        row -> {
          float[] values = row(row);
          for (int i = 0; i < values.length; i++) {
            values[i] *= factor;
          }
          return values;
        });
  }
}
