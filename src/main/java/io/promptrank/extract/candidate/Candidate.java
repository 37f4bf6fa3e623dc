package io.promptrank.extract.candidate;

import io.promptrank.document.Keyphrase;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A phrase, and the places where it occurs, in order.
 *
 * @param given the spelling of an {@linkplain #unplaced unplaced} one; otherwise null
 */
public record Candidate(TaggedText text, List<Span> spans, @Nullable String given) {
  

  public Candidate(TaggedText text, List<Span> spans) {
    this(text, spans, null);
  }

  /** A phrase at a position among another tagger's tokens. It can be scored, but has no offsets. */
  static Candidate unplaced(TaggedText text, String phrase, int position) {
    return new Candidate(text, List.of(new Span(position, position)), phrase);
  }

  public Span first() {
    return spans.get(0);
  }

  

  /** What it shares with its variants in letter case, number and hyphens. */
  public String identity() {
    if (given != null) {
      return given;
    }
    return String.join(" ", text.folded(first())).replace('-', ' ');
  }

  /** The document's usual spelling. */
  public String spelling() {
    return given != null ? given : text.spelling(typical());
  }

  public String firstSpelling() {
    return given != null ? given : text.spelling(first());
  }

  /** The count of words in its usual spelling. */
public int words() { return given != null ? 1 + (int) given.chars().filter(c -> c == ' ').count() : text.words(typical()); }

  /**
   * Whether it is never more than a piece of a name, or a lone modifier such as "heat" in "heat
   * pump".
   */
  public boolean isFragment() {
    return spans.stream().allMatch(text::isFragment);
  }

  /** Whether it is anywhere a whole noun phrase, and not a part of one. */
  public boolean isEverWhole() {
    return spans.stream()
        .anyMatch(span -> text.phrasing().isWhole(text.tokens(), span.from(), span.to()));
  }

  /** Whether it always reads as a subject and its verb, as "oil prices fall" does. */
  public boolean isClause() {
    return spans.stream()
        .allMatch(span -> text.phrasing().isClause(text.tokens(), span.from(), span.to()));
  }

  /** The first place with the most frequent spelling: the body's, if the body has the phrase. */
  private Span typical() {
    if (spans.size() == 1) {
      return first();
    }
    List<Span> body = spans.stream().filter(span -> !text.inTitle(span)).toList();
    Map<String, List<Span>> bySpelling =
        (body.isEmpty() ? spans : body)
            .stream()
                .collect(
                    Collectors.groupingBy(text::spelling, LinkedHashMap::new, Collectors.toList()));
    return Collections.max(bySpelling.values(), Comparator.comparingInt(List::size)).get(0);
  }

  public Keyphrase scored(double score) {
    Span typical = typical();
    return new Keyphrase(
        text.spelling(typical),
        text.key(typical),
        score,
        spans.size(),
        spans.stream().limit(Keyphrase.MAX_OCCURRENCES).map(text::locate).toList());
  }
}
