package io.promptrank.extract.candidate;

import io.promptrank.document.Kind;
import io.promptrank.document.Options;
import io.promptrank.extract.language.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A document's options, with their phrase lists ready to be searched. Thread-safe. */
public record CompiledOptions(
    Options options, PhraseList stop, PhraseList boost, PhraseList vocabulary) {

  /**
   * The candidates that the options allow.
   *
   * @param boosted the {@linkplain Candidate#identity identities} of those to rank higher
   * @param listed whether they are a vocabulary's
   */
  public record Allowed(List<Candidate> candidates, Set<String> boosted, boolean listed) {
    public boolean boosts(Candidate candidate) {
      return !boosted.isEmpty() && boosted.contains(candidate.identity());
    }
  }

  public static CompiledOptions of(Options options, Language language) {
    return new CompiledOptions(
        options,
        new PhraseList(options.stopPhrases(), language),
        new PhraseList(options.boostPhrases(), language),
        new PhraseList(options.vocabulary(), language));
  }

  /** These options, less what a document's own options replace. A list is never read twice. */
  public CompiledOptions with(Options own, Language language) {
    CompiledOptions given = of(own, language);
    Options merged = own.orElse(options);
    return new CompiledOptions(
        merged,
        merged.stopPhrases().equals(own.stopPhrases()) ? given.stop : stop,
        merged.boostPhrases().equals(own.boostPhrases()) ? given.boost : boost,
        merged.vocabulary().equals(own.vocabulary()) ? given.vocabulary : vocabulary);
  }

  /** The vocabulary's phrases, or else {@code found} and any boost phrase that it lacks. */
  public Allowed allow(TaggedText text, List<Candidate> found) {
    List<Candidate> boosted = boost.in(text);
    List<Candidate> candidates =
        new ArrayList<>(vocabulary.isEmpty() ? found : vocabulary.entriesIn(text));
    if (vocabulary.isEmpty() && !boosted.isEmpty()) {
      Set<String> known = identities(found);
      boosted.stream().filter(c -> !known.contains(c.identity())).forEach(candidates::add);
    }
    if (options.minWords() > 1 || options.maxWords() < Integer.MAX_VALUE) {
      candidates.removeIf(c -> c.words() < options.minWords() || c.words() > options.maxWords());
    }
    return new Allowed(candidates, identities(boosted), !vocabulary.isEmpty());
  }

  /** Changes with any option that changes a result. */
  public String fingerprint() {
    return List.of(
            options.topK(),
            options.minScore(),
            options.minWords(),
            options.maxWords(),
            options.language(),
            options.markup(),
            stop.fingerprint(),
            boost.fingerprint(),
            vocabulary.fingerprint())
        + (options.cleaning() ? "" : " uncleaned")
        + (options.kinds().size() == Kind.values().length ? "" : options.kinds());
  }

  private static Set<String> identities(List<Candidate> candidates) {
    return candidates.stream().map(Candidate::identity).collect(Collectors.toSet());
  }
}
