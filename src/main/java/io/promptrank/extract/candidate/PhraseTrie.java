package io.promptrank.extract.candidate;

import io.promptrank.extract.language.Token;
import io.promptrank.extract.text.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A set of phrases, to be found in a text whatever their letter case, number and hyphens. Once
 * filled, it may be searched from many threads.
 */
public final class PhraseTrie {
  private static final class Node {
    private Map<String, Node> next = Map.of();
    private int phrase = -1;
  }

  private final Node root = new Node();
  private int size;

  /** Adds a phrase of {@linkplain Token#folded folded} words, and gives its index. */
  public int add(List<String> words) {
    Node node = root;
    for (String word : words) {
      for (String part : parts(word)) {
        if (node.next.isEmpty()) {
          node.next = new HashMap<>(4);
        }
        node = node.next.computeIfAbsent(part, p -> new Node());
      }
    }
    if (node.phrase < 0) {
      node.phrase = size++;
    }
    return node.phrase;
  }

  public int size() {
    return size;
  }

  /** Reports each place where a phrase occurs, with its index, by start and then by end. */
  void find(List<Token> tokens, ObjIntConsumer<Span> found) {
    for (int from = 0; from < tokens.size() && size > 0; from++) {
      Node node = root;
      for (int at = from; node != null && at < tokens.size(); at++) {
        Token token = tokens.get(at);
        // A phrase passes a sentence's end only if it has the sign too, as "Yahoo! Japan" does.
        boolean joined =
            at == from
                || tokens.get(at - 1).sentence() == token.sentence()
                || tokens.get(at - 1).word().kind() == Word.Kind.SIGN;
        node = joined ? after(node, token.folded()) : null;
        if (node != null && node.phrase >= 0) {
          found.accept(new Span(from, at + 1), node.phrase);
        }
      }
    }
  }

  /** The places of each phrase, by its index. */
  public List<List<Span>> places(List<Token> tokens) {
    List<List<Span>> places = new ArrayList<>();
    for (int phrase = 0; phrase < size; phrase++) {
      places.add(new ArrayList<>(2));
    }
    find(tokens, (span, phrase) -> places.get(phrase).add(span));
    return places;
  }

  private static @Nullable Node after(Node from, String word) {
    Node node = from;
    for (String part : parts(word)) {
      node = node == null ? null : node.next.get(part);
    }
    return node;
  }

  private static String[] parts(String word) {
    String spaced = word.indexOf('-') > 0 ? word.replace('-', ' ') : word;
    return spaced.indexOf(' ') > 0 ? spaced.split(" ", -1) : new String[] {spaced};
  }
}
