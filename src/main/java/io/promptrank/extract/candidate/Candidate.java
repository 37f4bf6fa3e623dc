package io.promptrank.extract.candidate;

import io.promptrank.document.Keyphrase;
import io.promptrank.document.Kind;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A phrase, and the places where it occurs, in order.
 *
 * @param given the spelling of an {@linkplain #unplaced unplaced} one; otherwise null
 * @param entry the user's own spelling, for a vocabulary's
 * @param aliases those of the spans that have another form of it, such as its acronym
 */
public record Candidate(
    TaggedText text,
    List<Span> spans,
    @Nullable String given,
    @Nullable String entry,
    List<Span> aliases) {

  public Candidate(TaggedText text, List<Span> spans) {
    this(text, spans, null, null, List.of());
  }

  /** A phrase at a position among another tagger's tokens. It can be scored, but has no offsets. */
  static Candidate unplaced(TaggedText text, String phrase, int position) {
    return new Candidate(text, List.of(new Span(position, position)), phrase, null, List.of());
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
  public int words() {
    return given != null
        ? 1 + (int) given.chars().filter(c -> c == ' ').count()
        : text.words(typical());
  }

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
    Set<Span> others = Set.copyOf(aliases);
    List<Span> own = spans.stream().filter(span -> !others.contains(span)).toList();
    List<Span> body = own.stream().filter(span -> !text.inTitle(span)).toList();
    Map<String, List<Span>> bySpelling =
        (body.isEmpty() ? own : body)
            .stream()
                .collect(
                    Collectors.groupingBy(text::spelling, LinkedHashMap::new, Collectors.toList()));
    return Collections.max(bySpelling.values(), Comparator.comparingInt(List::size)).get(0);
  }

  public Keyphrase scored(double score, Kind kind) {
    Span typical = typical();
    return new Keyphrase(
        text.spelling(typical),
        entry != null ? entry : text.key(typical),
        text.language().group(text.spelling(typical)),
        kind,
        aliases.stream().limit(1).map(text::spelling).toList(),
        score,
        spans.size(),
        spans.stream().limit(Keyphrase.MAX_OCCURRENCES).map(text::locate).toList());
  }
}
