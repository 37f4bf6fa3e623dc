package io.promptrank.record.csv;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.input.CharacterSource;
import io.promptrank.record.input.Faults;
import io.promptrank.record.input.InputSettings;
import io.promptrank.record.input.RecordText;
import io.promptrank.record.json.Json;
import io.promptrank.record.json.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names of a CSV file's columns, and the dialect that they are written in. */
public record CsvHeader(CsvDialect dialect, List<String> names) {
  /** How far down a header is looked for, in a file that does not open with one. */
  private static final int LINES_SEARCHED = 20;

  private static final int MAX_LENGTH = 1 << 20;

  /** What Excel takes as the file's delimiter. */
  private static final Pattern HINT = Pattern.compile("(?i)\"?sep=([,;\\t|])\"?[,;\\t]*");

  /**
   * Takes the header, and what is above it. Null if the file has nothing else.
   *
   * @throws InvalidDocumentException if it names no text column
   */
  public static @Nullable CsvHeader read(CharacterSource source, InputSettings settings)
      throws IOException {
    Character delimiter = settings.csv().delimiter();
    Integer given = settings.csv().headerLine();
    while (source.peek() != CharacterSource.END) {
      long number = source.line();
      RecordText text =
          CsvDialect.cut(
              source, settings, (delimiter == null ? CsvDialect.DELIMITERS : delimiter) + " ");
      if (given != null && number < given) {
        continue;
      }
      String line = text.checked();
      Matcher hint = HINT.matcher(line);
      if (hint.matches()) {
        delimiter = delimiter == null ? hint.group(1).charAt(0) : delimiter;
      } else if (!line.matches("[\\s,;|\"]*")) {
        if (line.length() > MAX_LENGTH) {
          throw Faults.tooLarge(
              "its header has more characters than the limit of " + MAX_LENGTH + ".");
        }
        CsvHeader header = best(line, delimiter, settings);
        if (given == null && !header.hasAny(settings.fields().texts())) {
          header.refuseLaterHeader(source, number, delimiter, settings);
        }
        return header.checked(settings);
      }
    }
    return null;
  }

  /** The reading that has a text column, or else the title's, or else the most columns. */
  private static CsvHeader best(String line, @Nullable Character given, InputSettings settings) {
    return (given == null ? CsvDialect.DELIMITERS : String.valueOf(given))
        .chars()
        .mapToObj(
            c -> new CsvDialect((char) c, line.contains((char) c + " "), settings.csv().quotes()))
        .map(
            dialect ->
                new CsvHeader(
                    dialect,
                    dialect.cells(line).orElse(List.of()).stream()
                        .map(name -> name.replaceAll("^[\\h\\uFEFF]+|(?<!\\h)\\h++$", ""))
                        .toList()))
        .max(
            Comparator.comparing((CsvHeader header) -> header.hasAny(settings.fields().texts()))
                .thenComparing(header -> header.hasAny(List.of(settings.fields().title())))
                .thenComparing(header -> header.names().size()))
        .orElseThrow();
  }

  /** A title is narrower than the header under it; a row that merely has the word is not wider. */
  private void refuseLaterHeader(
      CharacterSource source, long first, @Nullable Character delimiter, InputSettings settings)
      throws IOException {
    List<String> lines = source.opening().lines().limit(LINES_SEARCHED).toList();
    for (int i = 0; i < lines.size(); i++) {
      CsvHeader later = best(lines.get(i), delimiter, settings);
      if (later.hasAny(settings.fields().texts()) && later.named() > named()) {
        long line = source.line() + i;
        throw Faults.malformed(
            "line %d names no text column, and line %d looks like the header. If it is, give --header-line %d."
                .formatted(first, line, line));
      }
    }
  }

  private long named() {
    return names.stream().filter(name -> !name.isEmpty()).count();
  }

  private boolean hasAny(List<String> paths) {
    return paths.stream().anyMatch(path -> names.stream().anyMatch(name -> leadsTo(name, path)));
  }

  /** A path may go on into the JSON that a cell holds. */
  private static boolean leadsTo(String name, String path) {
    return path.equalsIgnoreCase(name)
        || path.regionMatches(true, 0, name + ".", 0, name.length() + 1);
  }

  private CsvHeader checked(InputSettings settings) {
    List<String> wanted = new ArrayList<>(settings.fields().texts());
    wanted.add(settings.fields().title());
    if (!hasAny(wanted)) {
      throw Faults.missingText(
          "no column %s. Its columns are: %s. Choose one with --text-field%s."
              .formatted(
                  Faults.either(settings.fields().texts()),
                  Faults.names(names.stream()),
                  names.size() > 1
                      ? ", or another line with --header-line"
                      : ", or give --header-line or --delimiter"));
    }
    for (String path : List.of(settings.fields().title(), settings.fields().id())) {
      if (Collections.frequency(names, path) > 1) {
        throw Faults.malformed("two columns are named \"" + path + "\". Rename one.");
      }
    }
    return this;
  }

  /** A column whose name is empty or taken is named by its number, unless it repeats a text's. */
  public ObjectNode row(List<String> cells, List<String> texts) {
    ObjectNode row = Json.object();
    Map<String, Integer> seen = new HashMap<>();
    for (int i = 0; i < names.size() && i < cells.size(); i++) {
      String name = names.get(i);
      if (row.has(name) && texts.stream().anyMatch(name::equalsIgnoreCase)) {
        name = Row.repeat(name, 1 + seen.merge(name, 1, Integer::sum));
      }
      if (!name.isEmpty() || !cells.get(i).isEmpty()) {
        row.put(name.isEmpty() || row.has(name) ? "column " + (i + 1) : name, cells.get(i));
      }
    }
    return row;
  }

  /** The cells that a row must have: a delimiter may trail the header alone. */
  public int width() {
    int width = names.size();
    while (names.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }
}
