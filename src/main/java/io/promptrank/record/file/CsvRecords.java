package io.promptrank.record.file;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.DocumentDecoder;
import io.promptrank.record.csv.CsvHeader;
import io.promptrank.record.input.CharacterSource;
import io.promptrank.record.input.Characters;
import io.promptrank.record.input.Faults;
import io.promptrank.record.input.InputSettings;
import io.promptrank.record.input.RecordText;
import io.promptrank.record.json.Json;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A CSV or TSV file: a header, and a record for each row. Every cell is a string. */
record CsvRecords(String name, CharacterSource source, InputSettings settings, CsvHeader header)
    implements FileRecords {

  static FileRecords open(String name, CharacterSource source, InputSettings settings)
      throws IOException {
    try {
      CsvHeader header = CsvHeader.read(source, settings);
      return header == null ? NONE : new CsvRecords(name, source, settings, header);
    } catch (InvalidDocumentException e) {
      return FileRecords.only(new FileEntry(name, e));
    }
  }

  @Override
  public @Nullable FileEntry next() throws IOException {
    while (source.peek() != CharacterSource.END) {
      long line = source.line();
      String location = name + ":" + line;
      // Files that were joined with cat have a byte-order mark and a header at each seam.
      source.skip(Characters.BYTE_ORDER_MARK);
      RecordText text = header.dialect().cut(source, settings);
      try {
        List<String> cells = cells(text.checked(), line);
        if (!cells.isEmpty() && !cells.equals(header.names())) {
          return new FileEntry(
              location,
              new DocumentDecoder(settings.fields())
                  .decode(header.row(cells, settings.fields().texts()), () -> location));
        }
      } catch (InvalidDocumentException e) {
        return new FileEntry(location, e);
      }
    }
    return null;
  }

  /** None for a blank row. */
  private List<String> cells(String row, long line) {
    // One column shows no delimiter, so its cells may hold any.
    if (header.names().size() == 1 && !(settings.csv().quotes() && row.startsWith("\""))) {
      return row.isBlank() ? List.of() : List.of(row);
    }
    // Each cell costs far more than its delimiter.
    if (row.chars().filter(c -> c == header.dialect().delimiter()).count() > Json.MAX_VALUES) {
      throw Faults.tooLarge(
          "a row with more delimiters than the limit of " + Json.MAX_VALUES + ".");
    }
    if (header.dialect().delimiter() == '\t'
        && row.lines().count() > 1
        && row.lines().allMatch(own -> own.split("\t", -1).length == header.names().size())) {
      throw Faults.malformed(
          "a quoted cell goes over lines that look like rows. If they are, give --no-quotes."
              + extent(row, line));
    }
    List<String> cells =
        header
            .dialect()
            .cells(row)
            .orElseThrow(
                () ->
                    Faults.malformed(
                        "a quoted cell is not closed, or has more after its closing quote. Double a quote inside a cell, or give --no-quotes."
                            + extent(row, line)));
    if (cells.stream().allMatch(String::isBlank)) {
      return List.of();
    }
    if (cells.size() < header.width()
        || cells.stream().skip(header.names().size()).anyMatch(cell -> !cell.isBlank())) {
      throw Faults.malformed(
          "%d cell%s, where the header has %d. Put quotes around a cell that holds the delimiter or a line end.%s"
              .formatted(
                  cells.size(), cells.size() == 1 ? "" : "s", header.width(), extent(row, line)));
    }
    return cells;
  }

  private static String extent(String row, long line) {
    long more = row.lines().count() - 1;
    return more < 1 ? "" : " The row runs to line " + (line + more) + ".";
  }
}
