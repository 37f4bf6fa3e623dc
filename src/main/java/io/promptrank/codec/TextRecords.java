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
    while (source.peek() != CharacterSource.END) {
      text.append(source.take());
    }
    return FileRecords.entry(
        name, () -> new DocumentDecoder(settings).decodeText(text.checked(), markup, name));
  }
}
