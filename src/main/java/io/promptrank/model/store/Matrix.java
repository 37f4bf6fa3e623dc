package io.promptrank.model.store;

import java.io.IOException;

/** Weights that are read a row at a time. In a linear layer, a row makes one output. */
public record Matrix(int rows, int columns, Source source) {

  @FunctionalInterface
  public interface Source {
    float[] read(int row) throws IOException;
  }

  public float[] row(int row) throws IOException {
    return source.read(row);
  }

  /** So many of its rows, starting with one. */
  public Matrix slice(int from, int count) {
    return new Matrix(count, columns, row -> row(from + row));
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

  /** This matrix times {@code x}, plus {@code bias}. */
  public float[] affine(float[] x, float[] bias) throws IOException {
    float[] sums = bias.clone();
    for (int row = 0; row < rows; row++) {
      float[] weights = row(row);
      for (int i = 0; i < columns; i++) {
        sums[row] += weights[i] * x[i];
      }
    }
    return sums;
  }

  /** This matrix plus {@code left · right}, of which the second is small. */
  public Matrix plusProduct(Matrix left, Matrix right) throws IOException {
    float[][] terms = new float[right.rows()][];
    for (int term = 0; term < terms.length; term++) {
      terms[term] = right.row(term);
    }
    return new Matrix(
        rows,
        columns,
        row -> {
          float[] values = row(row);
          float[] factors = left.row(row);
          for (int term = 0; term < terms.length; term++) {
            for (int i = 0; i < values.length; i++) {
              values[i] += factors[term] * terms[term][i];
            }
          }
          return values;
        });
  }
}
