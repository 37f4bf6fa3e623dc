package io.promptrank.record.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;

/** How to find a document in a record. */
public record InputSettings(
    InputFormat format, FieldPaths fields, Charset charset, int maxRecordBytes, CsvLayout csv) {
  public static final InputSettings DEFAULT = of(FieldPaths.DEFAULT);

  public InputSettings {
    if (maxRecordBytes < 1) {
      throw new IllegalArgumentException(
          "--max-record-bytes is " + maxRecordBytes + "; it must be 1 or more");
    }
  }

  public static InputSettings of(FieldPaths fields) {
    return new InputSettings(InputFormat.AUTO, fields, UTF_8, 16 << 20, CsvLayout.AUTO);
  }

  /** For the records that {@code publish} makes of such files. */
  public InputSettings published() {
    InputFormat sent = format == InputFormat.TEXT ? format : InputFormat.JSON;
    return new InputSettings(sent, fields, UTF_8, maxRecordBytes, CsvLayout.AUTO);
  }
}
