package io.promptrank.codec;

import io.promptrank.document.InvalidDocumentException;
import java.nio.charset.Charset;

/** The faults that a record can have. A message reads well after the record's place and a colon. */
final class Faults {
  private Faults() {}

  static InvalidDocumentException malformed(String message) {
    return new InvalidDocumentException("malformed", message);
  }

  static InvalidDocumentException undecodable(Charset charset) {
    return malformed("not valid " + charset.name() + " text. Name its encoding with --charset.");
  }

  static InvalidDocumentException missingText(String message) {
    return new InvalidDocumentException("missing_text", message);
  }

  static InvalidDocumentException invalidOption(String message) {
    return new InvalidDocumentException("invalid_option", message);
  }

  static InvalidDocumentException tooLarge(String message) {
    return new InvalidDocumentException("too_large", message);
  }

  static InvalidDocumentException tooLarge(long bytes, int limit) {
    return tooLarge(
        bytes + " bytes, over the limit of " + limit + ". Raise it with --max-record-bytes.");
  }
}
