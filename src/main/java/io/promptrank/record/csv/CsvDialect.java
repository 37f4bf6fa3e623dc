package io.promptrank.record.csv;

import io.promptrank.record.input.CharacterSource;
import io.promptrank.record.input.InputSettings;
import io.promptrank.record.input.RecordText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * How a CSV file parts its cells.
 *
 * @param padded whether spaces around a cell are layout, as they are if the header has them
 */
public record CsvDialect(char delimiter, boolean padded, boolean quotes) {
  static final String DELIMITERS = ",;\t|";

  /**
   * Takes one row: a line, or more where a quoted cell goes on. A parser cannot go on after an
   * error, nor pass over a row that is too large, so each row is parsed alone.
   */
  public RecordText cut(CharacterSource source, InputSettings settings) throws IOException {
    return cut(source, settings, padded ? delimiter + " " : String.valueOf(delimiter));
  }

  /** A quote opens a cell after one of {@code delimiters}; a space among them is padding. */
  public static RecordText cut(CharacterSource source, InputSettings settings, String delimiters)
      throws IOException {
    boolean padded = delimiters.length() > 1 && delimiters.endsWith(" ");
    RecordText text = new RecordText(settings);
    boolean quoted = false;
    // At a cell's start, or just after a closing quote, where a second one doubles it.
    boolean mayOpen = true;
    while (source.peek() != CharacterSource.END) {
      char c = source.take();
      if (!quoted && (c == '\n' || c == '\r')) {
        if (c == '\r') {
          source.skip('\n');
        }
        break;
      }
      text.append(c);
      if (c == '"' && settings.csv().quotes() && (quoted || mayOpen)) {
        quoted = !quoted;
        mayOpen = true;
      } else {
        mayOpen = (padded && c == ' ') ? mayOpen : delimiters.indexOf(c) >= 0;
      }
    }
    return text;
  }

  /** Empty if the row's quotes are broken. */
  public Optional<List<String>> cells(String row) {
    CSVFormat format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(delimiter)
            .setQuote(quotes ? Character.valueOf('"') : null)
            .setIgnoreSurroundingSpaces(padded)
            .get();
    try (CSVParser parser = CSVParser.parse(row, format)) {
      List<CSVRecord> records = parser.getRecords();
      return records.size() > 1
          ? Optional.empty()
          : Optional.of(records.isEmpty() ? List.of() : records.get(0).toList());
    } catch (IOException | UncheckedIOException e) {
      // Many writers of TSV quote nothing, so there a cell may just begin with a quotation.
      return delimiter == '\t' && row.lines().count() == 1
          ? Optional.of(List.of(row.split("\t", -1)))
          : Optional.empty();
    }
  }
}
