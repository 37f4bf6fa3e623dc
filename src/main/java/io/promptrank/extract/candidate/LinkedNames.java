package io.promptrank.extract.candidate;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.promptrank.extract.language.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the names whose words "&", "and" or "for" join, as in "Marks and Spencer". */
public final class LinkedNames {
  private static final Set<String> LINKS = Set.of("&", "and", "for");
  private static final Set<String> INSTITUTIONS =
      Set.of(
          "Department Ministry Office Institute Centre Center Centers Agency Society Council Association Commission Committee Organisation Organization Foundation"
              .split(" "));
  private static final int MOST_TOKENS = 8;

  private LinkedNames() {}

  /** "France and Germany" is two, unless the text repeats it and has neither alone. */
  public static List<Candidate> in(TaggedText text, int most) {
    List<Token> tokens = text.tokens();
    Map<String, List<Span>> runs = new LinkedHashMap<>();
    Multiset<String> counts = HashMultiset.create();
    for (int from = 0; from < tokens.size(); ) {
      int to = from;
      while (isName(tokens, to, from)
          || (to > from && isLink(tokens, to) && isName(tokens, to + 1, from))) {
        counts.add(tokens.get(to++).word().text());
      }
      Span run = new Span(from, to);
      if (run.length() <= MOST_TOKENS
          && IntStream.range(from, to).anyMatch(at -> isLink(tokens, at))
          && !text.isStopped(run)) {
        runs.computeIfAbsent(text.spelling(run), name -> new ArrayList<>()).add(run);
      }
      from = Math.max(to, from + 1);
    }
    return runs.values().stream()
        .filter(spans -> isOneName(tokens, spans, counts))
        .limit(most)
        .map(spans -> new Candidate(text, spans))
        .toList();
  }

  private static boolean isOneName(List<Token> tokens, List<Span> spans, Multiset<String> counts) {
    List<String> words =
        tokens.subList(spans.get(0).from(), spans.get(0).to()).stream()
            .map(token -> token.word().text())
            .toList();
    boolean neverAlone =
        spans.size() > 1
            && words.stream()
                .allMatch(
                    word ->
                        LINKS.contains(word)
                            || counts.count(word)
                                == spans.size() * Collections.frequency(words, word));
    boolean institution =
        words.indexOf("for") > 0 && INSTITUTIONS.contains(words.get(words.indexOf("for") - 1));
    return neverAlone
        || institution
        || (!words.contains("and")
            && !words.contains("for")
            && (spans.size() > 1 || words.size() == 3));
  }

  private static boolean isLink(List<Token> tokens, int at) {
    return Token.joins(tokens, at) && LINKS.contains(tokens.get(at).word().text());
  }

  private static boolean isName(List<Token> tokens, int at, int from) {
    return at < tokens.size()
        && (at == from || Token.joins(tokens, at))
        && tokens.get(at).word().isCapitalised()
        && !tokens.get(at).functionWord()
        && !tokens.get(at).aside();
  }
}
