package io.promptrank.extract.text;

import io.promptrank.document.Document;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Markup;
import io.promptrank.document.Occurrence;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A document's prose for a person to check a result against: what was ranked, and around it what
 * was set aside, passed over for its language, or lay past the budget.
 */
public final class Transcript {
  /** Past the budget, so that the work stays bounded whatever the document's size. */
  private static final int FURTHER_WORDS = 10_000;

  /**
   * A paragraph, a heading or a cell.
   *
   * @param pastBudget whether reading had stopped before it
   */
  public record Block(Stretch stretch, String field, boolean title, boolean pastBudget) {}

  private final String text;
  private final List<Block> blocks;
  private final boolean complete;
  private final List<Document.Field> markedUp;
  private final int[] places;
  private final BitSet ranked = new BitSet();

  private Transcript(Prose read, Prose further, Prose kept, List<Document.Field> markedUp) {
    int resumed = further.equals(read) ? further.text().length() : resumption(read, further);
    String rest = further.text().substring(resumed);
    List<Block> all = new ArrayList<>(blocks(read, 0, 0, false));
    all.addAll(blocks(further, resumed, read.text().length() + 1 - resumed, true));
    this.text = rest.isEmpty() ? read.text() : read.text() + "\n" + rest;
    this.blocks = List.copyOf(all);
    this.complete = !further.truncated();
    this.markedUp = markedUp;
    this.places = align(kept, read);
    for (int at = 0; at < places.length; at++) {
      // A line feed of the kept prose may stand in place of a letter that was left out.
      ranked.set(places[at], kept.text().charAt(at) == text.charAt(places[at]));
    }
  }

  /**
   * {@code kept} is what was ranked of the prose that the same arguments give {@link Prose#read}.
   */
  public static Transcript of(
      Document document, Markup markup, int maxWords, Cleaning cleaning, Prose kept) {
    Prose read = Prose.read(document, markup, maxWords, cleaning);
    List<Markup> markups = FieldMarkup.of(document.fields(), markup, cleaning);
    List<Document.Field> markedUp =
        IntStream.range(0, markups.size())
            .filter(i -> markups.get(i) != Markup.PLAIN)
            .mapToObj(document.fields()::get)
            .toList();
    return new Transcript(read, readOn(document, markup, maxWords, cleaning, read), kept, markedUp);
  }

  private static Prose readOn(
      Document document, Markup markup, long maxWords, Cleaning cleaning, Prose read) {
    try {
      int words = (int) Math.min(Integer.MAX_VALUE, maxWords + FURTHER_WORDS);
      return read.truncated() ? Prose.read(document, markup, words, cleaning) : read;
    } catch (InvalidDocumentException e) {
      // A fault past the budget is none for the extraction.
      return read;
    }
  }

  /**
   * Where {@code further} goes on from {@code read}. Their offsets may differ by then, since later
   * text decides how earlier line ends and hyphens are read.
   */
  private static int resumption(Prose read, Prose further) {
    if (read.text().isEmpty()) {
      return 0;
    }
    Occurrence last = source(read, read.text().length() - 1);
    int at = further.text().length();
    while (at > 0 && !isAtOrBefore(source(further, at - 1), last)) {
      at--;
    }
    return at < further.text().length() && further.text().charAt(at) <= ' ' ? at + 1 : at;
  }

  private static boolean isAtOrBefore(Occurrence one, Occurrence other) {
    return one.field().equals(other.field()) && one.start() <= other.start();
  }

  private static List<Block> blocks(Prose prose, int from, int shift, boolean pastBudget) {
    List<Block> blocks = new ArrayList<>();
    int start = from;
    while (start < prose.text().length()) {
      int lineFeed = prose.text().indexOf('\n', start);
      int end = lineFeed < 0 ? prose.text().length() : lineFeed;
      blocks.add(
          new Block(
              new Stretch(start + shift, end + shift),
              source(prose, start).field(),
              prose.inTitle(start),
              pastBudget));
      start = end + 1;
    }
    return blocks;
  }

  /** The offset in {@code whole} of each character of {@code part}, which only leaves some out. */
  private static int[] align(Prose part, Prose whole) {
    int[] places = new int[part.text().length()];
    int at = 0;
    for (int i = 0; i < places.length; i++) {
      Occurrence wanted = source(part, i);
      while (part.text().charAt(i) > ' ' && !source(whole, at).equals(wanted)) {
        at++;
      }
      places[i] = at++;
    }
    return places;
  }

  private static Occurrence source(Prose prose, int index) {
    return prose.locate(index, index + 1);
  }

  public String text() {
    return text;
  }

  public List<Block> blocks() {
    return blocks;
  }

  public List<Word> words(Block block) {
    int start = block.stretch().start();
    return Words.split(
            Words.withPlainPunctuation(text.substring(start, block.stretch().end())),
            0,
            block.stretch().end() - start,
            true)
        .stream()
        .map(word -> new Word(word.text(), start + word.start(), start + word.end(), word.kind()))
        .toList();
  }

  /** Whether it goes to the document's end. */
  public boolean isComplete() {
    return complete;
  }

  /** The fields that were read as HTML or Markdown, of which this has the prose alone. */
  public List<Document.Field> markedUp() {
    return markedUp;
  }

  /** Where the ranked prose's characters from {@code start} to {@code end} are. */
  public Stretch place(int start, int end) {
    return new Stretch(places[start], places[end - 1] + 1);
  }

  /** What the ranking never saw, in order. */
  public List<Stretch> passedOver() {
    List<Stretch> stretches = new ArrayList<>();
    int start = ranked.nextClearBit(0);
    while (start < text.length()) {
      int next = ranked.nextSetBit(start);
      int end = next < 0 ? text.length() : next;
      stretches.add(new Stretch(start, end));
      start = ranked.nextClearBit(end);
    }
    return stretches;
  }
}
