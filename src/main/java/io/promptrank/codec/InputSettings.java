package io.promptrank.codec;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to find a document in a record. Each field is a dotted path into a row. */
public record InputSettings(
    InputFormat format,
    String idField,
    String titleField,
    List<String> textFields,
    @Nullable String languageField,
    String optionsField,
    Charset charset,
    int maxRecordBytes,
    CsvLayout csv) {

  public static final InputSettings DEFAULT =
      new InputSettings(
          InputFormat.AUTO,
          "id",
          "title",
          List.of("text"),
          null,
          "options",
          StandardCharsets.UTF_8,
          16 * 1024 * 1024,
          CsvLayout.AUTO);

  public InputSettings {
    textFields = textFields.stream().distinct().toList();
    if (textFields.isEmpty()) {
      throw new IllegalArgumentException("at least one text field is needed");
    }
    if (maxRecordBytes < 1) {
      throw new IllegalArgumentException(
          "--max-record-bytes is " + maxRecordBytes + "; it must be 1 or more");
    }
  }

  /** The paths of the fields that a document's result depends on. */
  Stream<String> documentFields() {
    return Stream.concat(textFields.stream(), Stream.of(titleField, optionsField));
  }

  /** For the records that {@link DocumentReader#recordValue} makes of such files. */
  public InputSettings published() {
    return new InputSettings(
        format == InputFormat.TEXT ? format : InputFormat.JSON,
        idField,
        titleField,
        textFields,
        languageField,
        optionsField,
        StandardCharsets.UTF_8,
        maxRecordBytes,
        CsvLayout.AUTO);
  }
}
