package io.promptrank.document;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which phrases to return. An option that is not set takes the extractor's value, and then the
 * default that its accessor names. Each {@code with} method returns a copy, and throws {@link
 * IllegalArgumentException} for a value out of range.
 */
public final class Options {
  /** Sets nothing. */
  public static final Options NONE = new Options(Map.of());

  private static final int MAX_TOP_K = 200;
  private static final Pattern LANGUAGE = Pattern.compile("(auto|[a-z]{2,3})(?:[-_][\\w-]{1,30})?");

  private final Map<String, Object> values;

  private Options(Map<String, Object> values) {
    this.values = Collections.unmodifiableMap(new TreeMap<>(values));
  }

  /** The most phrases to return; 10 by default. */
  public int topK() {
    return (int) values.getOrDefault("top_k", 10);
  }

  /**
   * The lowest score to return. By default it is negative infinity, which leaves the bound to the
   * ranking: 0.02 under {@code default-2} and {@code spans}, and none under the others.
   */
  public double minScore() {
    return (double) values.getOrDefault("min_score", Double.NEGATIVE_INFINITY);
  }

  /** The fewest words in a phrase; 1 by default. */
  public int minWords() {
    return (int) values.getOrDefault("min_words", 1);
  }

  /** The most words in a phrase; no bound by default. */
  public int maxWords() {
    return (int) values.getOrDefault("max_words", Integer.MAX_VALUE);
  }

  /** Where one of these occurs, none of its words is part of a keyphrase; none by default. */
  public List<String> stopPhrases() {
    return phrases("stop_phrases");
  }

  /** Phrases that rank higher where they occur; none by default. */
  public List<String> boostPhrases() {
    return phrases("boost_phrases");
  }

  /** Unless this is empty, as it is by default, only its phrases are ranked, where they occur. */
  public List<String> vocabulary() {
    return phrases("vocabulary");
  }

  /** An ISO 639 code in lower case, or {@code auto}, the default, to detect the language. */
  public String language() {
    return (String) values.getOrDefault("language", "auto");
  }

  /** {@link Markup#AUTO} by default. */
  public Markup markup() {
    return (Markup) values.getOrDefault("markup", Markup.AUTO);
  }

  /**
   * Whether signatures, banners and the like are set aside, and broken words mended; true by
   * default.
   */
  public boolean cleaning() {
    return (boolean) values.getOrDefault("cleaning", true);
  }

  /** The kinds of phrase to return; both by default. */
  @SuppressWarnings("unchecked")
  public Set<Kind> kinds() {
    return (Set<Kind>)
        values.getOrDefault("kinds", Collections.unmodifiableSet(EnumSet.allOf(Kind.class)));
  }

  /** The most concepts to return, if there is a taxonomy; 5 by default. */
  public int topConcepts() {
    return (int) values.getOrDefault("top_concepts", 5);
  }

  /**
   * The lowest score of a concept to return. By default it is negative infinity, which leaves the
   * bound to the concepts' weights.
   */
  public double minConceptScore() {
    return (double) values.getOrDefault("min_concept_score", Double.NEGATIVE_INFINITY);
  }

  /** From 0, which saves the work of tagging, to 200. */
  public Options withTopConcepts(int topConcepts) {
    require(
        topConcepts >= 0 && topConcepts <= MAX_TOP_K,
        "top_concepts is " + topConcepts + "; it must be 0 to " + MAX_TOP_K);
    return with("top_concepts", topConcepts);
  }

  /** From 0 to 1. */
  public Options withMinConceptScore(double minConceptScore) {
    require(
        minConceptScore >= 0 && minConceptScore <= 1,
        "min_concept_score is " + minConceptScore + "; it must be 0 to 1");
    return with("min_concept_score", minConceptScore);
  }

  /** From 1 to 200. */
  public Options withTopK(int topK) {
    require(topK >= 1 && topK <= MAX_TOP_K, "top_k is " + topK + "; it must be 1 to " + MAX_TOP_K);
    return with("top_k", topK);
  }

  /** The default ranking's scores are from 0 to 1, and those of {@code paper} are negative. */
  public Options withMinScore(double minScore) {
    require(!Double.isNaN(minScore), "min_score must be a number");
    return with("min_score", minScore);
  }

  /** From 1 to {@link #maxWords()}. */
  public Options withMinWords(int minWords) {
    require(minWords >= 1, "min_words is " + minWords + "; it must be 1 or more");
    return with("min_words", minWords);
  }

  /** No less than {@link #minWords()}. */
  public Options withMaxWords(int maxWords) {
    require(maxWords >= 1, "max_words is " + maxWords + "; it must be 1 or more");
    return with("max_words", maxWords);
  }

  /** Letter case and plurals do not matter. */
  public Options withStopPhrases(Collection<String> phrases) {
    return with("stop_phrases", List.copyOf(phrases));
  }

  /** Letter case and plurals do not matter. */
  public Options withBoostPhrases(Collection<String> phrases) {
    return with("boost_phrases", List.copyOf(phrases));
  }

  /** Letter case and plurals do not matter. */
  public Options withVocabulary(Collection<String> phrases) {
    return with("vocabulary", List.copyOf(phrases));
  }

  /** Takes {@code auto}, or a code such as {@code en} or {@code en-GB}, in any letter case. */
  public Options withLanguage(String language) {
    Matcher code = LANGUAGE.matcher(language.strip().toLowerCase(Locale.ROOT));
    require(code.matches(), "language must be auto, or a code such as en");
    return with("language", code.group(1));
  }

  /** With false, all of a document's prose is read as it is. */
  public Options withCleaning(boolean cleaning) {
    return with("cleaning", cleaning);
  }

  /** One kind at least. */
  public Options withKinds(Collection<Kind> kinds) {
    require(!kinds.isEmpty(), "kinds must have name, term or both");
    return with("kinds", Collections.unmodifiableSet(EnumSet.copyOf(kinds)));
  }

  /** It holds for every field of a document. */
  public Options withMarkup(Markup markup) {
    return with("markup", Objects.requireNonNull(markup, "markup"));
  }

  /**
   * These options, with {@code defaults} for what they do not set.
   *
   * @throws IllegalArgumentException if the two contradict each other
   */
  public Options orElse(Options defaults) {
    Map<String, Object> merged = new TreeMap<>(defaults.values);
    merged.putAll(values);
    return checked(merged);
  }

  @SuppressWarnings("unchecked")
  private List<String> phrases(String name) {
    return (List<String>) values.getOrDefault(name, List.of());
  }

  private Options with(String name, Object value) {
    Map<String, Object> changed = new TreeMap<>(values);
    changed.put(name, value);
    return checked(changed);
  }

  private static Options checked(Map<String, Object> values) {
    Options options = new Options(values);
    require(
        options.minWords() <= options.maxWords(),
        "min_words is " + options.minWords() + ", more than max_words, " + options.maxWords());
    return options;
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new IllegalArgumentException(message);
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Options that && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
