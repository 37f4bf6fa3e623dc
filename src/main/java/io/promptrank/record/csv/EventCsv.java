package io.promptrank.record.csv;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.promptrank.document.Concept;
import io.promptrank.document.Keyphrase;
import io.promptrank.record.event.Event;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;

/** Prints a row for each keyphrase, and one with empty cells for a document that has none. */
public final class EventCsv {
  private static final List<String> COLUMNS =
      List.of("id", "rank", "keyphrase", "key", "score", "count", "language", "warnings");

  /** These follow the carried fields, so that no older column has moved. */
  private static final List<String> LAST_COLUMNS =
      List.of("group", "kind", "aliases", "concepts", "concept_labels");

  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();

  /**
   * Where a spreadsheet would find a formula: at a cell's start, or after what it takes for a
   * delimiter where that is a semicolon or a tab. A negative number is none.
   */
  private static final Pattern FORMULA =
      Pattern.compile(
          "(?:^(?!-\\d++(?:\\.\\d++)?(?:[eE][-+]?\\d++)?\\z)|(?<=[;\\t\\n]))(?=[\\h\\r\\n]{0,99}+[-=+@＝＋－＠])");

  private final Consumer<String> out;
  private final List<String> carried;
  private boolean begun;

  public EventCsv(Consumer<String> out, List<String> carried) {
    this.out = out;
    this.carried = carried;
  }

  /** Prints the header, unless that is done. */
  public void begin() {
    if (!begun) {
      begun = true;
      row(
          Stream.of(
                  COLUMNS.stream(),
                  carried.stream().map(path -> COLUMNS.contains(path) ? "metadata." + path : path),
                  LAST_COLUMNS.stream()
                      .map(name -> carried.contains(name) ? "keyphrase." + name : name))
              .flatMap(names -> names));
    }
  }

  public void print(Event event) {
    begin();
    if (event.keyphrases().isEmpty()) {
      row(event, List.of("", "", "", "", ""), List.of("", "", ""));
    }
    int rank = 0;
    for (Keyphrase phrase : event.keyphrases()) {
      BigDecimal score = BigDecimal.valueOf(phrase.score()).setScale(4, RoundingMode.HALF_UP);
      row(
          event,
          List.of(++rank, phrase.text(), phrase.key(), score, phrase.count()),
          List.of(
              phrase.group(),
              phrase.kind().name().toLowerCase(Locale.ROOT),
              String.join("; ", phrase.aliases())));
    }
  }

  private void row(Event event, List<Object> phrase, List<String> last) {
    List<Object> cells = new ArrayList<>(List.of(event.id()));
    cells.addAll(phrase);
    cells.add(event.language());
    cells.add(String.join(" ", event.warnings()));
    for (String path : carried) {
      JsonNode value = event.metadata().getOrDefault(path, NullNode.getInstance());
      cells.add(value.isContainerNode() ? value.toString() : value.asText(""));
    }
    cells.addAll(last);
    cells.add(event.concepts().stream().map(Concept::id).collect(joining("; ")));
    cells.add(event.concepts().stream().map(Concept::label).collect(joining("; ")));
    row(cells.stream());
  }

  private void row(Stream<?> cells) {
    out.accept(
        FORMAT.format(
            cells.map(cell -> cell instanceof String text ? inert(text) : cell).toArray()));
  }

  private static String inert(String text) {
    return FORMULA.matcher(text.replaceAll("\\r\\n?", "\n")).replaceAll("'");
  }
}
