package io.promptrank.concept.file;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.promptrank.concept.Taxonomy;
import io.promptrank.concept.TaxonomyBuilder;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.csv.CsvDialect;
import io.promptrank.record.input.CharacterSource;
import io.promptrank.record.input.InputSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a taxonomy from CSV or TSV, with or without a header. */
final class TableReader {
  /** A header may be this far down, under a title. */
  private static final int LINES_SEARCHED = 10;

  private static final Logger LOG = LoggerFactory.getLogger(TableReader.class);
  private static final String DELIMITERS = "\t,;";
  private static final Pattern HINT = Pattern.compile("(?i)\"?sep=.*");

  private record Line(long number, String text) {}

  private record Layout(CsvDialect dialect, Columns columns, int firstRow, int width) {}

  private record Link(long line, String id, String parent) {}

  private final TaxonomyBuilder taxonomy = new TaxonomyBuilder();
  private final List<Link> links = new ArrayList<>();

  /** For a parent that is named by its label. An empty id stands for several. */
  private final Map<String, String> idsByLabel = new HashMap<>();

  private TableReader() {}

  static Taxonomy read(CharacterSource source) throws IOException {
    List<Line> opening = new ArrayList<>();
    // In TSV, a quote that does not close would take in the rest of the file.
    String quoteAfter = source.opening().indexOf('\t') >= 0 ? "\t" : ",; ";
    for (Line line;
        opening.size() < LINES_SEARCHED && (line = next(source, quoteAfter)) != null; ) {
      opening.add(line);
    }
    TableReader reader = new TableReader();
    if (!opening.isEmpty()) {
      Layout layout = layout(opening);
      opening.stream().skip(layout.firstRow()).forEach(line -> reader.add(line, layout));
      for (Line line; (line = next(source, quoteAfter)) != null; ) {
        reader.add(line, layout);
      }
    }
    reader.links.forEach(reader::link);
    return reader.taxonomy.build();
  }

  private static @Nullable Line next(CharacterSource source, String delimiters) throws IOException {
    while (source.peek() != CharacterSource.END) {
      long number = source.line();
      try {
        String text = CsvDialect.cut(source, InputSettings.DEFAULT, delimiters).checked();
        if (!StringUtils.containsOnly(text, DELIMITERS + " \"") && !HINT.matcher(text).matches()) {
          return new Line(number, text);
        }
      } catch (InvalidDocumentException e) {
        throw new TaxonomyFile.Mistake(
            number,
            e.code().equals("too_large")
                ? "the row is too long"
                : "not valid UTF-8 text. Save it as UTF-8");
      }
    }
    return null;
  }

  private static Layout layout(List<Line> opening) {
    // A tab in most rows is the delimiter. Of the other two, the one that parts more rows is.
    ToLongFunction<CsvDialect> parted =
        own -> opening.stream().filter(line -> width(own, line) > 1).count();
    CsvDialect dialect =
        DELIMITERS
            .chars()
            .mapToObj(sign -> new CsvDialect((char) sign, true, true))
            .max(
                Comparator.comparing(
                        (CsvDialect own) ->
                            own.delimiter() == '\t'
                                && 2 * parted.applyAsLong(own) >= opening.size())
                    .thenComparingLong(parted))
            .orElseThrow();
    // A list may have a label with a comma in it.
    int widest =
        2 * parted.applyAsLong(dialect) < opening.size()
            ? 1
            : opening.stream().mapToInt(line -> width(dialect, line)).max().orElseThrow();
    for (int i = 0; i < opening.size(); i++) {
      int header = i;
      List<String> cells = cells(dialect, opening.get(i));
      // A list of labels may well have the label "Name", so there only its first line is a header.
      Optional<Columns> named =
          cells.size() > 1 || (i == 0 && widest == 1) ? Columns.ofHeader(cells) : Optional.empty();
      // Under a row as full as itself, it is a row that happens to have a column's name.
      boolean underRows =
          opening.stream()
                  .limit(i)
                  .filter(line -> filled(dialect, line) >= filled(dialect, opening.get(header)))
                  .count()
              > 0;
      if (named.isPresent() && !underRows) {
        return new Layout(dialect, named.get(), i + 1, cells.size());
      }
    }
    List<String> first = cells(dialect, opening.get(0));
    if (Columns.namesId(first.subList(0, 1)) && first.size() > 1) {
      throw new TaxonomyFile.Mistake(
          opening.get(0).number(),
          "the header names no column of labels. Name the columns id, label, synonyms and parent.");
    }
    if (widest > 1 && !first.get(0).startsWith("<")) {
      LOG.warn(
          "The taxonomy has no header that is known, so every row is read as id, label, synonyms and parent.");
    }
    return widest == 1
        ? new Layout(dialect, Columns.LIST, 0, 1)
        : first.get(0).startsWith("<")
            ? new Layout(dialect, Columns.ANNIF, 0, 3)
            : new Layout(dialect, Columns.PLAIN, 0, 4);
  }

  private static long filled(CsvDialect dialect, Line line) {
    return cells(dialect, line).stream().filter(cell -> !cell.isEmpty()).count();
  }

  private static int width(CsvDialect dialect, Line line) {
    return dialect.cells(line.text()).map(List::size).orElse(0);
  }

  private static List<String> cells(CsvDialect dialect, Line line) {
    // Trimming would take tabs for spaces.
    CsvDialect own = dialect.delimiter() == '\t' ? new CsvDialect('\t', false, true) : dialect;
    List<String> cells =
        own.delimiter() == '\t' && line.text().indexOf('"') < 0
            ? List.of(line.text().split("\t", -1))
            : own.cells(line.text())
                .orElseThrow(
                    () ->
                        new TaxonomyFile.Mistake(
                            line.number(),
                            "a quoted cell is not closed, or more follows its quote"));
    return cells.stream().map(cell -> StringUtils.strip(cell, " \u00A0\uFEFF")).toList();
  }

  private void add(Line line, Layout layout) {
    Columns columns = layout.columns();
    List<String> cells =
        layout.width() == 1 && !line.text().startsWith("\"") && layout.dialect().delimiter() != '\t'
            ? List.of(line.text())
            : cells(layout.dialect(), line);
    IntFunction<String> cell =
        column -> column >= 0 && column < cells.size() ? cells.get(column) : "";
    try {
      require(
          cells.stream().skip(layout.width()).allMatch(String::isEmpty),
          "it has more than %d cells. Quote a cell that has the delimiter in it, or name the columns in a header"
              .formatted(layout.width()));
      String label =
          columns.texts().stream()
              .filter(text -> text.role() == Taxonomy.Role.PREFERRED)
              .map(text -> cell.apply(text.column()))
              .filter(text -> !text.isBlank())
              .findFirst()
              .orElse("");
      String id = columns.id() < 0 ? label : bare(cell.apply(columns.id()));
      require(
          !label.isEmpty(),
          "it has no label. A row has an id, a label, and perhaps synonyms and a parent");
      require(!id.isEmpty(), "it has no id");
      boolean again = taxonomy.has(id);
      idsByLabel.merge(
          label.toLowerCase(Locale.ROOT), id, (one, other) -> one.equals(other) ? one : "");
      for (Columns.Text text : columns.texts()) {
        boolean preferred = text.role() == Taxonomy.Role.PREFERRED;
        for (String own :
            preferred ? List.of(cell.apply(text.column())) : list(cell.apply(text.column()))) {
          taxonomy.label(
              id,
              own,
              text.language(),
              preferred && again ? Taxonomy.Role.ALTERNATIVE : text.role());
        }
      }
      if (!cell.apply(columns.parent()).isEmpty()) {
        links.add(new Link(line.number(), id, cell.apply(columns.parent())));
      }
    } catch (IllegalArgumentException e) {
      throw new TaxonomyFile.Mistake(line.number(), e.getMessage());
    }
  }

  /** Commas part a list only where nothing else does. */
  private static List<String> list(String cell) {
    return Splitter.on(CharMatcher.anyOf(StringUtils.containsAny(cell, "|;\n") ? "|;\n" : ","))
        .trimResults()
        .omitEmptyStrings()
        .splitToList(cell);
  }

  private static String bare(String id) {
    return id.startsWith("<") && id.endsWith(">") ? id.substring(1, id.length() - 1) : id;
  }

  private void link(Link link) {
    if (idOf(link.parent()).isEmpty() && link.parent().matches("(?i)0|-|null|none|n/?a|nan")) {
      return;
    }
    for (String parent :
        idOf(link.parent()).isEmpty() ? list(link.parent()) : List.of(link.parent())) {
      if (idOf(parent).isEmpty()) {
        throw new TaxonomyFile.Mistake(
            link.line(),
            "its parent \"%s\" is the id of no row, nor the label of just one"
                .formatted(StringUtils.abbreviate(parent, Taxonomy.MAX_LABEL_LENGTH)));
      }
      taxonomy.broader(link.id(), idOf(parent));
    }
  }

  private String idOf(String name) {
    return taxonomy.has(bare(name))
        ? bare(name)
        : idsByLabel.getOrDefault(name.toLowerCase(Locale.ROOT), "");
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new IllegalArgumentException(message);
    }
  }
}
