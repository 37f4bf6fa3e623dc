package io.promptrank.lab.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/**
 * One chart in SVG: a frame, a legend to its right, and its series. The charting libraries measure
 * text with AWT, which needs fonts that a server's JRE lacks.
 */
final class Plot {
  private static final int LEFT = 56;
  private static final int TOP = 48;
  private static final int HEIGHT = 260;
  private static final int BELOW = 56;
  private static final int LEAST_WIDTH = 520;
  private static final int CHARACTER = 7;
  private static final int ROW = 20;
  private static final int MAX_TICKS = 7;

  // Okabe and Ito's colours, which people with colour blindness can tell apart.
  private static final List<String> COLOURS =
      List.of(
          "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#222222", "#999999");

  private final Chart chart;
  private final int step;
  private final int low;
  private final int high;
  private final double slot;
  private final double right;
  private final StringBuilder svg = new StringBuilder();

  /** The scale covers {@code least} to {@code most}, with ticks at round whole numbers. */
  Plot(Chart chart, double least, double most) {
    this.chart = chart;
    this.step =
        IntStream.of(1, 2, 5, 10, 20).filter(s -> most - least <= s * MAX_TICKS).min().orElse(50);
    this.low = (int) Math.floor(least / step) * step;
    this.high = Math.max(low + step, (int) Math.ceil(most / step) * step);
    int count = chart.categories().size();
    this.slot = Math.max((double) LEAST_WIDTH / count, widthOf(chart.categories().stream()) + 8);
    this.right = LEFT + slot * count;
    frame();
  }

  private void frame() {
    double width = right + 64 + widthOf(chart.series().stream().map(Chart.Series::name));
    int height = TOP + Math.max(HEIGHT + BELOW, ROW * (chart.series().size() + 1));
    add("<svg xmlns='http://www.w3.org/2000/svg' role='img' width='%s' height='%s'", width, height);
    add("viewBox='0 0 %s %s' font-family='sans-serif' font-size='12' fill='#333'>", width, height);
    // A page may be dark.
    add("<title>%s</title><rect width='100%%' height='100%%' fill='#fff'/>", chart.title());
    add("<text x='%s' y='26' font-size='15' font-weight='bold'>%s</text>", LEFT, chart.title());
    for (int tick = low; tick <= high; tick += step) {
      add("<line x1='%s' x2='%s' y1='%3$s' y2='%3$s' stroke='#ddd'/>", LEFT, right, y(tick));
      text(String.valueOf(tick), LEFT - 8, y(tick) + 4, "end");
    }
    for (int i = 0; i < chart.categories().size(); i++) {
      text(chart.categories().get(i), x(i), TOP + HEIGHT + 18, "middle");
    }
    text(chart.xTitle(), (LEFT + right) / 2, TOP + HEIGHT + 42, "middle");
    add("<g transform='rotate(-90)'>");
    text(chart.yTitle(), -(TOP + HEIGHT / 2.0), 18, "middle");
    add("</g>");
  }

  String lines() {
    for (int s = 0; s < chart.series().size(); s++) {
      List<Double> values = chart.series().get(s).values();
      String dashes = s < COLOURS.size() ? "none" : "5 3";
      add(
          "<g fill='%1$s' stroke='%1$s' stroke-width='2' stroke-dasharray='%2$s'>",
          colour(s), dashes);
      add(
          "<polyline fill='none' points='%s'/>",
          IntStream.range(0, values.size())
              .mapToObj(i -> spelt(x(i)) + "," + spelt(y(values.get(i))))
              .collect(joining(" ")));
      for (int i = 0; i < values.size(); i++) {
        add("<circle cx='%s' cy='%s' r='3' stroke='none'>", x(i), y(values.get(i)));
        add("<title>%s</title></circle>", describe(s, i));
      }
      add("<line x1='%s' x2='%s' y1='%3$s' y2='%3$s'/></g>", right + 16, right + 34, key(s));
      text(chart.series().get(s).name(), right + 40, key(s) + 4, "start");
    }
    return svg + "</svg>\n";
  }

  String bars() {
    int count = chart.series().size();
    double width = 0.8 * slot / count;
    for (int s = 0; s < count; s++) {
      List<Double> values = chart.series().get(s).values();
      add("<g fill='%s' opacity='%s'>", colour(s), s < COLOURS.size() ? 1 : 0.5);
      for (int i = 0; i < values.size(); i++) {
        double top = y(values.get(i));
        add("<rect x='%s' y='%s' width='%s'", x(i) + (s - count / 2.0) * width, top, 0.9 * width);
        add("height='%s'><title>%s</title></rect>", TOP + HEIGHT - top, describe(s, i));
      }
      add("<rect x='%s' y='%s' width='12' height='12'/></g>", right + 22, key(s) - 6);
      text(chart.series().get(s).name(), right + 40, key(s) + 4, "start");
    }
    return svg + "</svg>\n";
  }

  /** The height of a series in the legend. */
  private static int key(int series) {
    return TOP + 6 + series * ROW;
  }

  private String describe(int series, int category) {
    Chart.Series own = chart.series().get(series);
    return own.name()
        + ", "
        + chart.categories().get(category)
        + ": "
        + spelt(own.values().get(category));
  }

  private double x(int category) {
    return LEFT + slot * (category + 0.5);
  }

  private double y(double value) {
    return TOP + HEIGHT * (1 - (value - low) / (high - low));
  }

  private void text(String text, double x, double y, String anchor) {
    add("<text x='%s' y='%s' text-anchor='%s'>%s</text>", x, y, anchor, text);
  }

  /** Every value is escaped, since a name is the user's. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
  private void add(String markup, Object... values) {
    Object[] escaped =
        Stream.of(values).map(v -> StringEscapeUtils.escapeXml10(spelt(v))).toArray();
    svg.append(markup.formatted(escaped)).append('\n');
  }

  private static String spelt(Object value) {
    return value instanceof Double number ? Tables.fixed(number, 1) : value.toString();
  }

  private static String colour(int series) {
    return COLOURS.get(series % COLOURS.size());
  }

  private static int widthOf(Stream<String> texts) {
    return CHARACTER * texts.mapToInt(String::length).max().orElse(0);
  }
}
