package io.promptrank.record.input;

import static java.util.stream.Collectors.joining;

import io.promptrank.document.InvalidDocumentException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;

/** The faults that a record can have. A message reads well after the record's place and a colon. */
public final class Faults {
  private static final int MAX_NAMES_SHOWN = 20;
  private static final int MAX_NAME_LENGTH = 80;

  private Faults() {}

  /** Names of fields from a record, as many as a message can hold. */
  public static String names(Stream<String> names) {
    return names
        .filter(name -> !name.isEmpty() && name.length() <= MAX_NAME_LENGTH)
        .limit(MAX_NAMES_SHOWN)
        .map(name -> name.replaceAll("\\p{C}", "?"))
        .collect(joining(", "));
  }

  public static String either(List<String> paths) {
    return paths.stream().collect(joining("\" or \"", "\"", "\""));
  }

  public static InvalidDocumentException unsupported(String message) {
    return new InvalidDocumentException("unsupported_format", message);
  }

  public static InvalidDocumentException unknownSchema(String message) {
    return new InvalidDocumentException("unknown_schema", message);
  }

  public static InvalidDocumentException malformed(String message) {
    return new InvalidDocumentException("malformed", message);
  }

  static InvalidDocumentException undecodable(Charset charset) {
    return malformed("not valid " + charset.name() + " text. Name its encoding with --charset.");
  }

  public static InvalidDocumentException missingText(String message) {
    return new InvalidDocumentException("missing_text", message);
  }

  public static InvalidDocumentException invalidOption(String message) {
    return new InvalidDocumentException("invalid_option", message);
  }

  public static InvalidDocumentException tooLarge(String message) {
    return new InvalidDocumentException("too_large", message);
  }

  public static InvalidDocumentException tooLarge(long bytes, int limit) {
    return tooLarge(
        bytes + " bytes, over the limit of " + limit + ". Raise it with --max-record-bytes.");
  }
}
