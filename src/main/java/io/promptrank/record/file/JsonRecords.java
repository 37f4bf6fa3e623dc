package io.promptrank.record.file;

import static io.promptrank.record.input.CharacterSource.END;

import io.promptrank.record.Content;
import io.promptrank.record.DocumentDecoder;
import io.promptrank.record.Outcome;
import io.promptrank.record.input.CharacterSource;
import io.promptrank.record.input.Characters;
import io.promptrank.record.input.Faults;
import io.promptrank.record.input.InputSettings;
import io.promptrank.record.input.RecordText;
import io.promptrank.record.json.Json;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A JSON file: an array of objects, or objects that each start a line.
 *
 * <p>A parser cannot go on after an error, so the file is first cut into records by its brackets,
 * and each is parsed alone.
 */
final class JsonRecords implements FileRecords {
  private final String name;
  private final CharacterSource source;
  private final InputSettings settings;
  private final DocumentDecoder decoder;
  private final Queue<FileEntry> rows = new ArrayDeque<>();
  private boolean inArray;
  private long previousLine;
  private int recordsOnLine;

  JsonRecords(String name, CharacterSource source, InputSettings settings) throws IOException {
    this.name = name;
    this.source = source;
    this.settings = settings;
    decoder = new DocumentDecoder(settings.fields());
    skipSpace();
    inArray = source.skip('[');
  }

  @Override
  public @Nullable FileEntry next() throws IOException {
    if (!rows.isEmpty()) {
      return rows.remove();
    }
    skipSpace();
    if (inArray && source.skip(']')) {
      inArray = false;
      skipSpace();
    }
    if (source.peek() == END) {
      return inArray ? unclosedArray() : null;
    }
    String location = nextLocation();
    RecordText text = inArray ? cutElement() : cutLines();
    Content content =
        Content.of(() -> decoder.decode(Json.parseRecord(text.checked()), () -> location));
    List<Content> own = content instanceof Outcome.Rows batch ? batch.rows() : List.of(content);
    for (int i = 0; i < own.size(); i++) {
      String place = own.size() == 1 ? location : location + "/" + (i + 1);
      own.get(i).parts().forEach(part -> rows.add(new FileEntry(place, part)));
    }
    return rows.remove();
  }

  private FileEntry unclosedArray() {
    inArray = false;
    return new FileEntry(
        name + ":" + source.line(), Faults.malformed("the file ends before its JSON array does."));
  }

  // A location may become an id, so the elements of an array on one line need one each.
  private String nextLocation() {
    recordsOnLine = source.line() == previousLine ? recordsOnLine + 1 : 1;
    previousLine = source.line();
    return name + ":" + previousLine + (recordsOnLine > 1 ? "#" + recordsOnLine : "");
  }

  private RecordText cutElement() throws IOException {
    RecordText text = new RecordText(settings);
    Nesting nesting = new Nesting();
    while (source.peek() != END) {
      if (nesting.isOutermost() && (source.peek() == ']' || source.skip(','))) {
        break;
      }
      text.append(nesting.follow(source.take()));
    }
    return text;
  }

  /** One line, or the lines of an indented object. A broken line leaves the next one alone. */
  private RecordText cutLines() throws IOException {
    RecordText text = new RecordText(settings);
    Nesting nesting = new Nesting();
    boolean object = source.peek() == '{';
    while (source.peek() != END) {
      char c = source.take();
      boolean lineEnd = c == '\n' || (c == '\r' && source.peek() != '\n');
      if (lineEnd
          && (!object || nesting.isOutermost() || nesting.inString || source.peek() == '{')) {
        break;
      }
      text.append(nesting.follow(c));
    }
    return text;
  }

  // Files that were joined with cat have a byte-order mark at each seam.
  private void skipSpace() throws IOException {
    while (Character.isWhitespace(source.peek()) || source.peek() == Characters.BYTE_ORDER_MARK) {
      source.take();
    }
  }

  /** Where a record stands among its brackets and quotes. */
  private static final class Nesting {
    private long depth;
    private boolean inString;
    private boolean escaped;

    char follow(char c) {
      if (escaped) {
        escaped = false;
      } else if (c == '"') {
        inString = !inString;
      } else if (inString) {
        escaped = c == '\\';
      } else if (c == '{' || c == '[') {
        depth++;
      } else if (c == '}' || c == ']') {
        depth--;
      }
      return c;
    }

    boolean isOutermost() {
      return depth <= 0 && !inString;
    }
  }
}
