package io.promptrank.text;

import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import io.promptrank.document.Occurrence;
import java.util.List;

/**
 * What a reader would read in a document. Words are parted by one space, and blocks (fields,
 * paragraphs) by one line feed; there is no other white space, and no invisible character.
 */
public final class Prose {
  /** A field, which starts at {@code start} in the prose. */
  record Part(Document.Field field, int start) {}

  private final String text;
  private final int[] starts;
  private final int[] ends;
  private final List<Part> parts;
  private final int wordCount;
  private final boolean truncated;

  Prose(String text, int[] starts, int[] ends, List<Part> parts, int wordCount, boolean truncated) {
    this.text = text;
    this.starts = starts;
    this.ends = ends;
    this.parts = parts;
    this.wordCount = wordCount;
    this.truncated = truncated;
  }

  /** Reads a document's fields in order, up to {@code maxWords} words parted by white space. */
  public static Prose read(Document document, Markup markup, int maxWords) {
    ProseBuilder prose = new ProseBuilder(maxWords);
    for (Document.Field field : document.fields()) {
      prose.startField(field);
      PlainText.read(field.text(), prose);
    }
    return prose.build();
  }

  public String text() {
    return text;
  }

  /** The count of words parted by white space. */
  public int wordCount() {
    return wordCount;
  }

  /** Whether the document goes on past the words that were read. */
  public boolean truncated() {
    return truncated;
  }

  /** Where the characters from {@code start} to {@code end}, within one field, came from. */
  public Occurrence locate(int start, int end) {
    return new Occurrence(fieldAt(start).path(), starts[start], ends[end - 1]);
  }

  public boolean inTitle(int index) {
    return fieldAt(index).title();
  }

  private Document.Field fieldAt(int index) {
    int part = parts.size() - 1;
    while (parts.get(part).start() > index) {
      part--;
    }
    return parts.get(part).field();
  }
}
