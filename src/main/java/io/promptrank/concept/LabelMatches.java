package io.promptrank.concept;

import com.google.common.collect.Sets;
import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.language.Language;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Where a document has the words of a taxonomy's labels. For one thread. */
final class LabelMatches {
  private static final int MAX_PLACES = 200;
  private static final int SHORTEST_PART = 4;
  private static final int LONGEST_COMPOUND = 40;
  private static final int LONGEST_ACRONYM = 5;
  private static final float WHOLE = 0.999f;
  private static final float PART_WORTH = 0.6f;

  /**
   * A concept's best form.
   *
   * @param places in terms, of all the concept's forms
   */
  private record Match(int form, float covered, List<Span> places) {}

  private final Taxonomy taxonomy;
  private final LabelIndex index;
  private final Language language;
  private final List<Subject.Term> terms;
  private final long[] stems;
  private final Map<Long, List<Integer>> positions = new HashMap<>();

  /** For a label's word that occurs only within longer ones, their positions. */
  private final Map<Integer, List<Integer>> parts = new HashMap<>();

  private final Map<Integer, Match> matches = new HashMap<>();
  private final Set<Integer> refuted = new HashSet<>();
  private final Map<Span, Integer> claims = new HashMap<>();
  private final Set<Span> nested = new HashSet<>();
  private final Map<Long, Double> salience = new HashMap<>();
  private final Map<Integer, List<Map.Entry<Span, Double>>> phrasesAt = new HashMap<>();

  LabelMatches(Taxonomy taxonomy, LabelIndex index, Subject subject, Language language) {
    this.taxonomy = taxonomy;
    this.index = index;
    this.language = language;
    this.terms = subject.terms();
    this.stems = terms.stream().mapToLong(term -> Terms.hash(term.stem())).toArray();
    for (int at = 0; at < stems.length; at++) {
      positions.computeIfAbsent(stems[at], stem -> new ArrayList<>()).add(at);
    }
    coverage().forEach(this::consider);
    refuted.removeIf(this::isFound);
    matches
        .values()
        .forEach(match -> match.places().forEach(place -> claims.merge(place, 1, Integer::sum)));
    findNested();
    weighWords(subject.phrases());
  }

  /** For each form with a word in the text, the share of its weight that is there. */
  private Map<Integer, Float> coverage() {
    Map<Integer, Float> worth = new TreeMap<>();
    positions.forEach(
        (stem, places) -> index.wordsOf(stem, language).forEach(word -> worth.put(word, 1f)));
    positions.values().forEach(places -> findParts(places, worth));
    Map<Integer, Float> covered = new TreeMap<>();
    worth.forEach(
        (word, share) -> {
          for (int form : index.formsOf(word)) {
            covered.merge(form, share * index.weight(word) / index.total(form), Float::sum);
          }
        });
    return covered;
  }

  /** Many languages write a compound as one word, and a stemmer misses some endings. */
  private void findParts(List<Integer> places, Map<Integer, Float> worth) {
    Subject.Term term = terms.get(places.get(0));
    String word = term.stem();
    if (term.function() || word.length() > LONGEST_COMPOUND) {
      return;
    }
    for (int cut = 1; cut < word.length(); cut++) {
      for (String part :
          List.of(
              cut >= SHORTEST_PART ? word.substring(0, cut) : "",
              cut > 2 && word.length() - cut >= SHORTEST_PART ? word.substring(cut) : "")) {
        if (!part.isEmpty()) {
          float share = PART_WORTH * (1 + (float) part.length() / word.length()) / 2;
          index
              .wordsOf(Terms.hash(part), language)
              .filter(own -> worth.getOrDefault(own, 0f) < 1)
              .forEach(
                  own -> {
                    worth.merge(own, share, Math::max);
                    parts.computeIfAbsent(own, key -> new ArrayList<>()).addAll(places);
                  });
        }
      }
    }
  }

  private void consider(int formIndex, float covered) {
    LabelIndex.Form form = index.form(formIndex);
    if (isForeign(form)) {
      return;
    }
    List<Span> places = covered >= WHOLE ? places(form) : List.of();
    if (covered >= WHOLE && places.isEmpty() && form.words().length == 1) {
      refuted.add(form.concept());
      return;
    }
    matches.merge(form.concept(), new Match(formIndex, covered, places), LabelMatches::better);
  }

  private static Match better(Match one, Match other) {
    boolean first =
        one.places().size() != other.places().size()
            ? one.places().size() > other.places().size()
            : one.covered() >= other.covered();
    Match best = first ? one : other;
    List<Span> all =
        Stream.concat(one.places().stream(), other.places().stream())
            .distinct()
            .sorted(Comparator.comparingInt(Span::from))
            .toList();
    return new Match(best.form(), best.covered(), all);
  }

  /** German "Gift" is not in an English text, if its concept has a label in English. */
  private boolean isForeign(LabelIndex.Form form) {
    String own = form.label().language();
    return !own.isEmpty()
        && !own.equals(language.code())
        && taxonomy.get(form.concept()).labels().stream()
            .anyMatch(label -> label.language().equals(language.code()));
  }

  private List<Integer> positionsOf(int word) {
    return positions.getOrDefault(index.stemOf(word, language), List.of());
  }

  private List<Span> places(LabelIndex.Form form) {
    int[] words = form.words();
    int anchor =
        IntStream.range(0, words.length)
            .boxed()
            .min(Comparator.comparingInt(i -> positionsOf(words[i]).size()))
            .orElseThrow();
    return positionsOf(words[anchor]).stream()
        .limit(MAX_PLACES)
        .map(at -> new Span(at - anchor, at - anchor + words.length))
        .filter(place -> place.from() >= 0 && place.to() <= stems.length)
        .filter(
            place ->
                IntStream.range(0, words.length)
                    .allMatch(
                        i ->
                            stems[place.from() + i] == index.stemOf(words[i], language)
                                && (i == 0 || terms.get(place.from() + i).joined())))
        .filter(place -> words.length > 1 || means(form, terms.get(place.from())))
        .toList();
  }

  /** Whether a word is the label of one word, and not another of its spelling: "go" is not "Go". */
  private boolean means(LabelIndex.Form form, Subject.Term term) {
    String label = form.text();
    if (label.equals(label.toLowerCase(Locale.ROOT))) {
      return !term.function()
          || (term.text().length() > 1 && StringUtils.isAllUpperCase(term.text()));
    }
    boolean sameCase = term.text().startsWith(StringUtils.stripStart(label, "."));
    if (label.length() <= 2 || label.startsWith(".")) {
      return sameCase && !term.verbal();
    } else if (label.length() <= LONGEST_ACRONYM && StringUtils.isAllUpperCase(label)) {
      return sameCase
          || (!term.verbal() && language.commonness(term.text().toLowerCase(Locale.ROOT)) == 0);
    }
    return !term.verbal() || (sameCase && term.joined());
  }

  private void findNested() {
    int reach = -1;
    for (Span place :
        claims.keySet().stream()
            .sorted(Comparator.comparingInt(Span::from).thenComparing(place -> -place.to()))
            .toList()) {
      if (place.to() <= reach) {
        nested.add(place);
      }
      reach = Math.max(reach, place.to());
    }
  }

  private void weighWords(List<Subject.Phrase> phrases) {
    for (Subject.Phrase phrase : phrases) {
      for (Span span : phrase.spans()) {
        IntStream.range(span.from(), span.to())
            .forEach(
                token ->
                    phrasesAt
                        .computeIfAbsent(token, key -> new ArrayList<>())
                        .add(Map.entry(span, phrase.score())));
      }
    }
    for (int at = 0; at < stems.length; at++) {
      for (var phrase : phrasesAt.getOrDefault(terms.get(at).token(), List.of())) {
        salience.merge(stems[at], phrase.getValue(), Math::max);
      }
    }
  }

  boolean isFound(int concept) {
    Match match = matches.get(concept);
    return match != null && !match.places().isEmpty();
  }

  /** Whether its label occurs, but only as another word. Likeness of meaning then says nothing. */
  boolean isRefuted(int concept) {
    return refuted.contains(concept);
  }

  long foundCount() {
    return matches.keySet().stream().filter(this::isFound).count();
  }

  /** The concepts whose labels are most nearly there, and in the best keyphrases. */
  List<Integer> best(int count) {
    Map<Integer, Double> promise = new HashMap<>();
    matches.forEach(
        (concept, match) ->
            promise.put(
                concept,
                match.covered()
                    + 0.3 * Math.log1p(match.places().size())
                    + keyWords(index.form(match.form())).getAverage()));
    return promise.keySet().stream()
        .sorted(
            Comparator.comparing((Integer concept) -> -promise.getOrDefault(concept, 0.0))
                .thenComparing(Comparator.naturalOrder()))
        .limit(count)
        .toList();
  }

  private IntStream content(LabelIndex.Form form) {
    return Arrays.stream(form.words())
        .filter(word -> index.weight(word) > 0.01 || form.words().length == 1);
  }

  private DoubleSummaryStatistics keyWords(LabelIndex.Form form) {
    return content(form)
        .mapToDouble(
            word ->
                Math.max(
                    salience.getOrDefault(index.stemOf(word, language), 0.0),
                    parts.getOrDefault(word, List.of()).stream()
                        .limit(MAX_PLACES)
                        .mapToDouble(at -> PART_WORTH * salience.getOrDefault(stems[at], 0.0))
                        .max()
                        .orElse(0)))
        .summaryStatistics();
  }

  /** {@code usual} stands for a concept of which no word is there. */
  void describe(Contender contender, LabelIndex.@Nullable Form usual) {
    Match match = matches.get(contender.concept());
    LabelIndex.Form form = match == null ? usual : index.form(match.form());
    if (form == null) {
      return;
    }
    describeLabel(contender, form);
    if (match == null) {
      return;
    }
    contender.set(Clue.COVERED, match.covered());
    contender.set(
        Clue.COMPOUND,
        content(form).anyMatch(parts::containsKey)
            && content(form)
                .allMatch(word -> parts.containsKey(word) || !positionsOf(word).isEmpty()));
    contender.set(
        Clue.COVERED_IN_TITLE,
        content(form)
                .filter(
                    word -> anywhere(word).stream().limit(1).anyMatch(at -> terms.get(at).title()))
                .mapToDouble(index::weight)
                .sum()
            / index.total(match.form()));
    contender.set(
        Clue.FREQUENCY,
        Math.log1p(content(form).map(word -> anywhere(word).size()).min().orElse(0)));
    DoubleSummaryStatistics keyWords = keyWords(form);
    contender.set(Clue.KEY_WORDS, keyWords.getAverage());
    contender.set(Clue.KEY_WORDS_LEAST, keyWords.getCount() == 0 ? 0 : keyWords.getMin());
    if (!match.places().isEmpty()) {
      describePlaces(contender, form, match.places());
    } else if (match.covered() >= WHOLE) {
      contender.set(
          Clue.SCATTERED,
          content(form)
              .mapToObj(this::sentencesOf)
              .reduce(Sets::intersection)
              .filter(shared -> !shared.isEmpty())
              .isPresent());
    }
  }

  private List<Integer> anywhere(int word) {
    return parts.getOrDefault(word, positionsOf(word));
  }

  private Set<Integer> sentencesOf(int word) {
    return positionsOf(word).stream()
        .limit(MAX_PLACES)
        .map(at -> terms.get(at).sentence())
        .collect(Collectors.toSet());
  }

  private void describeLabel(Contender contender, LabelIndex.Form form) {
    contender.set(Clue.ALTERNATIVE, form.piece() || form.label().role() != Taxonomy.Role.PREFERRED);
    contender.set(Clue.QUALIFIED, form.qualified());
    contender.set(Clue.WORDS, Math.log(form.words().length));
    contender.set(Clue.ONE_WORD, form.words().length == 1);
    contender.set(Clue.LETTERS, Math.log(form.text().length()));
    contender.set(
        Clue.GENERAL,
        Math.log(content(form).map(word -> index.formsOf(word).length).min().orElse(1)));
    contender.set(
        Clue.COMMON,
        language.code().equals("en")
            ? content(form)
                .mapToDouble(word -> language.commonness(Terms.stem(index.word(word), language)))
                .min()
                .orElse(0)
            : 0);
  }

  private void describePlaces(Contender contender, LabelIndex.Form form, List<Span> places) {
    Span first = places.get(0);
    contender.set(Clue.FOUND, true);
    contender.set(Clue.COUNT, Math.log(places.size()));
    contender.set(
        Clue.VERBATIM,
        places.stream()
            .anyMatch(
                place ->
                    terms
                        .get(place.to() - 1)
                        .text()
                        .equalsIgnoreCase(index.word(form.words()[form.words().length - 1]))));
    contender.set(Clue.TITLE, terms.get(first.from()).title());
    contender.set(Clue.EARLY, Math.exp(-first.from() / 30.0));
    contender.set(
        Clue.SPREAD, (double) (places.get(places.size() - 1).from() - first.from()) / terms.size());
    contender.set(
        Clue.NESTED, (double) places.stream().filter(nested::contains).count() / places.size());
    contender.set(
        Clue.NOUN,
        places.stream().mapToDouble(place -> terms.get(place.to() - 1).noun()).average().orElse(0));
    contender.set(Clue.RIVALS, Math.log(claims.getOrDefault(first, 1)));
    contender.support(
        places.stream()
            .map(
                place ->
                    new Span(
                        terms.get(place.from()).token(), terms.get(place.to() - 1).token() + 1))
            .distinct()
            .toList());
    for (Span own : contender.support()) {
      for (int token = own.from(); token < own.to(); token++) {
        for (var phrase : phrasesAt.getOrDefault(token, List.of())) {
          Span other = phrase.getKey();
          double overlap =
              (double) (Math.min(own.to(), other.to()) - Math.max(own.from(), other.from()))
                  / Math.max(own.length(), other.length());
          Clue clue = own.equals(other) ? Clue.KEYPHRASE : Clue.IN_KEYPHRASE;
          contender.set(
              clue, Math.max(contender.get(clue), Math.sqrt(phrase.getValue()) * overlap));
        }
      }
    }
  }
}
