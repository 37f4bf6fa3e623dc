package io.promptrank.record.file;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.input.Faults;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells a file that is no text by how it opens. */
public final class BinaryFiles {
  private record Kind(String opening, String refusal) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind(
              "%PDF-", "a PDF file, not text. Take its text out first, with pdftotext for one."),
          new Kind(
              "PK\\x03\\x04",
              "a zip archive or an Office document, not text. Unpack it, or save it as text or CSV."),
          new Kind("\\{\\\\rtf", "an RTF file. Save it as text."),
          new Kind("\\x1F", "a gzip file, not text. Unpack it, or pipe it in with zcat."),
          new Kind(
              "Obj\\x01",
              "an Avro container file. Turn it into JSON Lines first, with fastavro for one."),
          new Kind(
              "(?:[^\\x00]\\x00){2}",
              "UTF-16 without a byte-order mark. Read it with --charset UTF-16LE."),
          new Kind(
              "(?:\\x00[^\\x00]){2}",
              "UTF-16 without a byte-order mark. Read it with --charset UTF-16BE."),
          new Kind(".PNG\\r\\n|[^\\r\\n\\x00]*+\\x00", "binary data, not text."));

  private BinaryFiles() {}

  public static Optional<InvalidDocumentException> refusal(String opening) {
    return KINDS.stream()
        .filter(kind -> Pattern.compile(kind.opening()).matcher(opening).lookingAt())
        .findFirst()
        .map(kind -> Faults.unsupported(kind.refusal()));
  }
}
