package io.promptrank.extract.candidate;

import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import io.promptrank.extract.language.Language;
import io.promptrank.extract.language.Token;
import io.promptrank.extract.text.Prose;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A user's phrases, read as a document's words are. Thread-safe. */
public final class PhraseList {
  private static final int MAX_WORDS = 100;

  private final PhraseTrie trie = new PhraseTrie();
  private final List<String> entries = new ArrayList<>();
  private final int fingerprint;

  public PhraseList(List<String> phrases, Language language) {
    fingerprint = phrases.hashCode();
    for (String phrase : phrases) {
      Prose prose = Prose.read(Document.of(phrase), Markup.PLAIN, MAX_WORDS);
      List<String> words =
          language.sentences(prose).stream().flatMap(List::stream).map(language::fold).toList();
      if (!words.isEmpty() && trie.add(words) == entries.size()) {
        entries.add(phrase);
      }
    }
  }

  int fingerprint() {
    return fingerprint;
  }

  boolean isEmpty() {
    return trie.size() == 0;
  }

  /** The tokens that are part of any of the phrases. */
  BitSet cover(List<Token> tokens) {
    BitSet covered = new BitSet();
    trie.find(tokens, (span, phrase) -> covered.set(span.from(), span.to()));
    return covered;
  }

  /** A candidate for each phrase that occurs, in order of first occurrence. */
  public List<Candidate> in(TaggedText text) {
    return placesIn(text).values().stream().map(spans -> new Candidate(text, spans)).toList();
  }

  /** The same, each with the first entry that it is a spelling of. */
  List<Candidate> entriesIn(TaggedText text) {
    return placesIn(text).entrySet().stream()
        .map(
            found ->
                new Candidate(text, found.getValue(), null, entries.get(found.getKey()), List.of()))
        .toList();
  }

  private Map<Integer, List<Span>> placesIn(TaggedText text) {
    Map<Integer, List<Span>> places = new LinkedHashMap<>();
    trie.find(
        text.tokens(),
        (span, phrase) -> {
          // A list with WHO or IT does not mean "who" or "it".
          boolean functionWord =
              span.length() == 1 && text.tokens().get(span.from()).functionWord();
          if (!functionWord && !text.isStopped(span) && text.spelling(span).indexOf('\n') < 0) {
            places.computeIfAbsent(phrase, p -> new ArrayList<>()).add(span);
          }
        });
    return places;
  }
}
