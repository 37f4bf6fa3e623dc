package io.promptrank.codec;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How to find a document in a record. Each field is a dotted path into a JSON row. */
public record InputSettings(
    InputFormat format,
    String idField,
    String titleField,
    List<String> textFields,
    @Nullable String languageField,
    String optionsField,
    Charset charset,
    int maxRecordBytes) {

  public static final InputSettings DEFAULT =
      new InputSettings(
          InputFormat.AUTO,
          "id",
          "title",
          List.of("text"),
          "options",
          StandardCharsets.UTF_8,
          16 * 1024 * 1024);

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

  /** Without a field for the language. */
  public InputSettings(
      InputFormat format,
      String idField,
      String titleField,
      List<String> textFields,
      String optionsField,
      Charset charset,
      int maxRecordBytes) {
    this(format, idField, titleField, textFields, null, optionsField, charset, maxRecordBytes);
  }

  public InputSettings withCharset(Charset charset) {
    return new InputSettings(
        format,
        idField,
        titleField,
        textFields,
        languageField,
        optionsField,
        charset,
        maxRecordBytes);
  }
}
