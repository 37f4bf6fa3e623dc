package io.promptrank.codec;

import io.promptrank.document.Markup;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A text file, which is one record. */
final class TextRecords implements FileRecords {
  private final String name;
  private final CharacterSource source;
  private final InputSettings settings;
  private final Markup markup;
  private boolean read;

  TextRecords(String name, CharacterSource source, Markup markup, InputSettings settings) {
    this.markup = markup;
    this.name = name;
    this.source = source;
    this.settings = settings;
  }

  @Override
  public @Nullable FileEntry next() throws IOException {
    if (read) {
      return null;
    }
    read = true;
    RecordText text = new RecordText(settings);
    while (text.fits() && source.peek() != CharacterSource.END) {
      text.append(source.take());
    }
    if (source.peek() != CharacterSource.END) {
      return new FileEntry.Invalid(
          name,
          Faults.tooLarge(
              "more bytes than the limit of "
                  + settings.maxRecordBytes()
                  + ". Raise it with --max-record-bytes."));
    }
    return FileRecords.entry(
        name, () -> new DocumentDecoder(settings).decodeText(text.checked(), markup, () -> name));
  }
}
