package io.promptrank.codec;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Markup;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the documents in files, folders and standard input, in order and one at a time. A bad
 * record is an entry like any other, and the rest follow it. For one thread at a time.
 */
public final class DocumentReader implements Closeable {
  private static final Map<String, Markup> MARKUPS =
      Map.of(
          "md",
          Markup.MARKDOWN,
          "markdown",
          Markup.MARKDOWN,
          "html",
          Markup.HTML,
          "htm",
          Markup.HTML);

  private final Iterator<Path> files;
  private final InputStream standardInput;
  private final InputSettings settings;
  private final Markup markup;
  private @Nullable InputStream open;
  private FileRecords records = FileRecords.NONE;

  private DocumentReader(
      List<Path> files, InputStream standardInput, InputSettings settings, Markup markup) {
    this.markup = markup;
    this.files = files.iterator();
    this.standardInput = standardInput;
    this.settings = settings;
  }

  /**
   * Checks that the paths can be read, and reads nothing yet.
   *
   * @param paths files and folders; {@code -} stands for {@code standardInput}
   * @throws IOException with a one-line message that names the path
   */
  public static DocumentReader open(
      List<Path> paths, InputStream standardInput, InputSettings settings) throws IOException {
    return open(paths, standardInput, settings, Markup.AUTO);
  }

  /** As above, with the markup of every text file; {@code AUTO} goes by a file's extension. */
  public static DocumentReader open(
      List<Path> paths, InputStream standardInput, InputSettings settings, Markup markup)
      throws IOException {
    return new DocumentReader(InputFiles.expand(paths), standardInput, settings, markup);
  }

  /** The next entry, as soon as its last character has arrived, or null after the last. */
  public @Nullable FileEntry next() throws IOException {
    FileEntry entry = records.next();
    while (entry == null && files.hasNext()) {
      records = begin(files.next());
      entry = records.next();
    }
    return entry;
  }

  /**
   * A document as the value of a record, in UTF-8, that decodes to the same document. Text goes as
   * JSON, lest it be taken for JSON, unless the format is {@link InputFormat#TEXT}. The id may be
   * absent from the value: it belongs in the key.
   */
  public byte[] recordValue(Decoded decoded) {
    return settings.format() == InputFormat.TEXT
        ? decoded.document().fields().get(0).text().getBytes(StandardCharsets.UTF_8)
        : decoded.row().toJson();
  }

  private FileRecords begin(Path file) throws IOException {
    close();
    boolean piped = file.equals(InputFiles.STANDARD_INPUT);
    String name = piped ? "stdin" : file.toString();
    InputStream bytes = piped ? standardInput : Files.newInputStream(file);
    open = piped ? null : bytes;
    String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    InputFormat format =
        settings.format() == InputFormat.AUTO ? formatOf(extension) : settings.format();
    CharacterSource source = new CharacterSource(bytes, settings.charset());
    Optional<InvalidDocumentException> binary = BinaryFiles.refusal(source.opening());
    if (binary.isPresent()) {
      return FileRecords.refused(name, binary.get());
    }
    if (piped && source.peek() == CharacterSource.END) {
      return FileRecords.NONE;
    }
    if (format == InputFormat.CSV) {
      return CsvRecords.open(name, source, settings);
    }
    if (format == InputFormat.JSON
        || (format == InputFormat.AUTO && source.opensWith(Json.OPENING))) {
      return new JsonRecords(name, source, settings);
    }
    Markup own = markup == Markup.AUTO ? MARKUPS.getOrDefault(extension, markup) : markup;
    return new TextRecords(name, source, own, settings);
  }

  private static InputFormat formatOf(String extension) {
    return switch (extension) {
      case "json", "jsonl", "ndjson" -> InputFormat.JSON;
      case "csv", "tsv" -> InputFormat.CSV;
      case "txt" -> InputFormat.TEXT;
      default -> MARKUPS.containsKey(extension) ? InputFormat.TEXT : InputFormat.AUTO;
    };
  }

  /** Closes the file that is being read. Standard input stays open. */
  @Override
  public void close() throws IOException {
    if (open != null) {
      open.close();
    }
  }
}
