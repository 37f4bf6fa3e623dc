package io.promptrank.lab.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Tables for people to read, each under a title. */
final class Tables {
  record Column<T>(String heading, Function<T, String> cell) {}

  private final List<String> lines = new ArrayList<>();

  <T> void add(String title, List<Column<T>> columns, List<T> items) {
    List<List<String>> cells = new ArrayList<>();
    cells.add(columns.stream().map(Column::heading).toList());
    items.forEach(item -> cells.add(columns.stream().map(c -> c.cell().apply(item)).toList()));
    int[] widths = new int[columns.size()];
    Arrays.setAll(widths, i -> cells.stream().mapToInt(row -> row.get(i).length()).max().orElse(0));
    add(title, cells.stream().map(row -> line(row, widths)).toList());
  }

  /** The first column goes to the left, and the others to the right. */
  private static String line(List<String> row, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      String padding = " ".repeat(widths[i] - row.get(i).length());
      line.append(i == 0 ? row.get(i) + padding : "  " + padding + row.get(i));
    }
    return line.toString().stripTrailing();
  }

  void add(String title, List<String> rows) {
    if (!lines.isEmpty()) {
      lines.add("");
    }
    lines.add(title);
    rows.forEach(row -> lines.add("  " + row));
  }

  List<String> lines() {
    return lines;
  }

  static String fixed(double value, int decimals) {
    return String.format(Locale.ROOT, "%." + decimals + "f", value);
  }
}
