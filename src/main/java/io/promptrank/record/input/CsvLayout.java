package io.promptrank.record.input;

import org.jspecify.annotations.Nullable;

/**
 * What the user says of a CSV file, where the file is not to say it.
 *
 * @param headerLine the line with the columns' names, from 1
 * @param quotes whether a cell may be in quotes
 */
public record CsvLayout(
    @Nullable Character delimiter, @Nullable Integer headerLine, boolean quotes) {
  public static final CsvLayout AUTO = new CsvLayout(null, null, true);

  public CsvLayout {
    if (headerLine != null && headerLine < 1) {
      throw new IllegalArgumentException(
          "--header-line is " + headerLine + "; it must be 1 or more");
    }
  }
}
