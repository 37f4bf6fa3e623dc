package io.promptrank.record.file;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.document.Document;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Markup;
import io.promptrank.record.Content;
import io.promptrank.record.Decoded;
import io.promptrank.record.DocumentDecoder;
import io.promptrank.record.Outcome;
import io.promptrank.record.input.CharacterSource;
import io.promptrank.record.input.Faults;
import io.promptrank.record.input.InputFormat;
import io.promptrank.record.input.InputSettings;
import io.promptrank.record.input.RecordText;
import io.promptrank.record.json.Json;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the documents in files, folders and standard input, in order and one at a time. A bad
 * record is an entry like any other, and the rest follow it. For one thread at a time.
 */
public final class DocumentReader implements Closeable {

  private final Iterator<Path> files;
  private final InputStream standardInput;
  private final InputSettings settings;
  private final Markup markup;
  private @Nullable InputStream open;
  private FileRecords records = FileRecords.NONE;

  /**
   * Checks that the paths can be read, and reads nothing yet.
   *
   * @param paths files and folders; {@code -} stands for {@code standardInput}
   * @param markup that of every text file; {@code AUTO} goes by a file's extension
   * @throws IOException with a one-line message that names the path
   */
  public DocumentReader(
      List<Path> paths, InputStream standardInput, InputSettings settings, Markup markup)
      throws IOException {
    this.files = InputFiles.expand(paths).iterator();
    this.standardInput = standardInput;
    this.settings = settings;
    this.markup = markup;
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
        : Json.bytes(readable(decoded));
  }

  /** With any text that came as bytes, or from an envelope, as a string of its own. */
  private static ObjectNode readable(Decoded decoded) {
    ObjectNode row = decoded.row().copy();
    for (Document.Field field : decoded.document().fields()) {
      if (!decoded.row().ownsText(field.path())) {
        row.put(field.path(), field.text());
      }
    }
    return row;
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
      return FileRecords.only(new FileEntry(name, binary.get()));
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
    Markup own = markup == Markup.AUTO ? markupOf(extension) : markup;
    return FileRecords.only(new FileEntry(name, wholeText(name, source, own, format)));
  }

  /** A text file is one record. */
  private Content wholeText(String name, CharacterSource source, Markup own, InputFormat format)
      throws IOException {
    RecordText text = new RecordText(settings);
    while (text.fits() && source.peek() != CharacterSource.END) {
      text.append(source.take());
    }
    if (source.peek() != CharacterSource.END) {
      return new Outcome.Refused(
          Faults.tooLarge(
              "more bytes than the limit of %s. Raise it with --max-record-bytes."
                  .formatted(settings.maxRecordBytes())));
    }
    DocumentDecoder decoder = new DocumentDecoder(settings.fields());
    return Content.of(
        () ->
            format == InputFormat.AUTO
                ? decoder.decodeUnknown(text.checked(), own, () -> name)
                : decoder.decodeText(text.checked(), own, () -> name));
  }

  private static Markup markupOf(String extension) {
    return switch (extension) {
      case "md", "markdown" -> Markup.MARKDOWN;
      case "html", "htm" -> Markup.HTML;
      default -> Markup.AUTO;
    };
  }

  private static InputFormat formatOf(String extension) {
    return switch (extension) {
      case "json", "jsonl", "ndjson" -> InputFormat.JSON;
      case "csv", "tsv" -> InputFormat.CSV;
      case "txt" -> InputFormat.TEXT;
      default -> markupOf(extension) != Markup.AUTO ? InputFormat.TEXT : InputFormat.AUTO;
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
