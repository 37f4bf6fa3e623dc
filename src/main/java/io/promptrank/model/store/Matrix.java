package io.promptrank.model.store;

import java.io.IOException;

/** Weights that are read a row at a time. In a linear layer, a row makes one output. */
public record Matrix(int rows, int columns, Rows source) {

  @FunctionalInterface
  public interface Rows {
    float[] read(int row) throws IOException;
  }

  public float[] row(int row) throws IOException {
    return source.read(row);
  }

  public Matrix times(float factor) {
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
