package io.promptrank.record.input;

import io.promptrank.document.InvalidDocumentException;

/** The text of one record in a file. Past the size limit it is measured, and no longer kept. */
public final class RecordText {
  private final InputSettings settings;
  private final StringBuilder text = new StringBuilder();
  private long utf8Bytes;

  public RecordText(InputSettings settings) {
    this.settings = settings;
  }

  public void append(char c) {
    utf8Bytes += c < 0x80 ? 1 : c < 0x800 || Character.isSurrogate(c) ? 2 : 3;
    if (fits()) {
      text.append(c);
    }
  }

  public boolean fits() {
    return utf8Bytes <= settings.maxRecordBytes();
  }

  /**
   * The whole text.
   *
   * @throws InvalidDocumentException if it is too large, or some of its bytes did not decode
   */
  public String checked() {
    if (!fits()) {
      throw Faults.tooLarge(utf8Bytes, settings.maxRecordBytes());
    }
    return Characters.checked(text.toString(), settings.charset());
  }
}
