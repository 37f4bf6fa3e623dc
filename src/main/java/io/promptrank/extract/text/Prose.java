package io.promptrank.extract.text;

import io.promptrank.document.Document;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Markup;
import io.promptrank.document.Occurrence;
import java.util.BitSet;
import java.util.List;

/**
 * What a reader would read in a document. Words are parted by one space, and blocks (fields,
 * paragraphs) by one line feed; there is no other white space, and no invisible character but the
 * joiners that some scripts spell with.
 */
public final class Prose {
  /** A field, which starts at {@code start} in the prose. */
  record Part(Document.Field field, int start) {}

  private final String text;
  private final int[] starts;
  private final int[] ends;
  private final List<Part> parts;
  private final BitSet asides;
  private final int wordCount;
  private final boolean truncated;

  Prose(String text, int[] starts, int[] ends, List<Part> parts, BitSet asides, boolean truncated) {
    this.asides = asides;
    this.text = text;
    this.starts = starts;
    this.ends = ends;
    this.parts = parts;
    this.wordCount = text.isEmpty() ? 0 : 1 + (int) text.chars().filter(c -> c <= ' ').count();
    this.truncated = truncated;
  }

  /**
   * Reads a document's fields in order, up to {@code maxWords} words parted by white space.
   *
   * @throws InvalidDocumentException if its markup is nested too deeply
   */
  public static Prose read(Document document, Markup markup, int maxWords) {
    return read(document, markup, maxWords, Cleaning.OFF);
  }

  /** The same, repaired. What the cleaning sets aside stays until {@link #withoutAsides}. */
  public static Prose read(Document document, Markup markup, int maxWords, Cleaning cleaning) {
    ProseBuilder prose = new ProseBuilder(maxWords, cleaning);
    List<Markup> markups = FieldMarkup.of(document.fields(), markup, cleaning);
    for (int i = 0; i < markups.size() && !prose.isFull(); i++) {
      Document.Field field = document.fields().get(i);
      prose.startField(field);
      switch (markups.get(i)) {
        case HTML -> Html.read(field.text(), prose);
        case MARKDOWN -> Markdown.read(field.text(), prose);
        case AUTO, PLAIN -> PlainText.read(field.text(), prose);
      }
    }
    Prose read = prose.build();
    if (cleaning.on() && markups.contains(Markup.HTML)) {
      // A mail in HTML has its lines only now.
      Draft draft = new Draft(read.text);
      Mail.clean(read.text, 2 * maxWords, draft);
      read.asides.or(draft.asides());
    }
    return LineEnds.settle(read);
  }

  /**
   * Only these sentences, which are this prose's and in order. A block ends where one is left out,
   * and {@link #locate} still points into the document.
   */
  public Prose keeping(List<List<Word>> sentences) {
    char[] characters = text.toCharArray();
    BitSet kept = new BitSet();
    for (List<Word> sentence : sentences) {
      int start = sentence.get(0).start();
      int end = kept.length();
      if (end > 0 && end < start) {
        if (start - end > 1 || characters[end] != ' ') {
          characters[end] = '\n';
        }
        kept.set(end);
      }
      kept.set(start, sentence.get(sentence.size() - 1).end());
    }
    return edited(characters, kept);
  }

  /**
   * Less its signatures, menus and the like, unless no letter would be left. A block ends where one
   * was.
   */
  public Prose withoutAsides() {
    if (asides.isEmpty()) {
      return this;
    }
    char[] characters = text.toCharArray();
    BitSet kept = new BitSet();
    boolean skipped = false;
    for (int at = 0; at < characters.length; at++) {
      if (characters[at] > ' ' && asides.get(at)) {
        skipped = true;
      } else if (characters[at] > ' ') {
        int end = kept.length();
        if (end > 0 && end < at) {
          characters[end] = skipped ? '\n' : characters[end];
          kept.set(end);
        }
        kept.set(at);
        skipped = false;
      }
    }
    return kept.stream().anyMatch(at -> Character.isLetter(characters[at]))
        ? edited(characters, kept)
        : this;
  }

  /** The {@code kept} ones of {@code characters}, which stand for this prose's one for one. */
  Prose edited(char[] characters, BitSet kept) {
    StringBuilder edited = new StringBuilder(kept.cardinality());
    BitSet keptAsides = new BitSet();
    for (int at = kept.nextSetBit(0); at >= 0; at = kept.nextSetBit(at + 1)) {
      if (asides.get(at)) {
        keptAsides.set(edited.length());
      }
      edited.append(characters[at]);
    }
    return new Prose(
        edited.toString(),
        kept.stream().map(i -> starts[i]).toArray(),
        kept.stream().map(i -> ends[i]).toArray(),
        parts.stream().map(p -> new Part(p.field(), kept.get(0, p.start()).cardinality())).toList(),
        keptAsides,
        truncated);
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
