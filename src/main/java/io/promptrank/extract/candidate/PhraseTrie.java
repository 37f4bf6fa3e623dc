package io.promptrank.extract.candidate;

import io.promptrank.extract.language.Token;
import io.promptrank.extract.text.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/**
 * A set of phrases, to be found in a text whatever their letter case, number and hyphens. Once
 * filled, it may be searched from many threads.
 */
public final class PhraseTrie {
  private static final char END_OF_PART = ' ';

  /**
   * Where a phrase ends or phrases part ways. A node for each word would take a hundred times the
   * memory of a list of long phrases.
   */
  private static final class Node {
    /** A phrase whose first {@code length} characters lead here. */
    private final String path;

    private final int length;

    /** By the first part on the way to each. */
    private Map<String, Node> next = Map.of();

    private int phrase = -1;

    Node(String path, int length) {
      this.path = path;
      this.length = length;
    }

    Node link(Node child) {
      if (next.isEmpty()) {
        next = new HashMap<>(4);
      }
      next.put(child.path.substring(length, child.path.indexOf(END_OF_PART, length)), child);
      return child;
    }
  }

  /** A way down from the root, which has come {@code length} characters towards {@code node}. */
  private final class Walk {
    private Node parent = root;
    private Node node = root;
    private int length;

    /** Whether some phrase goes on with this part. If none does, the walk stays where it is. */
    boolean take(String part) {
      if (length == node.length) {
        Node child = node.next.get(part);
        if (child == null) {
          return false;
        }
        parent = node;
        node = child;
      } else if (!node.path.startsWith(part, length)
          || node.path.charAt(length + part.length()) != END_OF_PART) {
        return false;
      }
      length += part.length() + 1;
      return true;
    }

    boolean takeWord(String word) {
      for (String part : parts(word)) {
        if (!take(part)) {
          return false;
        }
      }
      return true;
    }

    /** The index of the phrase that ends here, or -1. */
    int phrase() {
      return length == node.length ? node.phrase : -1;
    }

    /** The node at this place, made if there is none. */
    Node settle() {
      if (length == node.length) {
        return node;
      }
      Node fork = parent.link(new Node(node.path, length));
      fork.link(node);
      return fork;
    }
  }

  private final Node root = new Node("", 0);
  private int size;

  /** Adds a phrase of {@linkplain Token#folded folded} words, and gives its index. */
  public int add(List<String> words) {
    StringBuilder path = new StringBuilder();
    Walk walk = new Walk();
    boolean known = true;
    for (String word : words) {
      for (String part : parts(word)) {
        path.append(part).append(END_OF_PART);
        known = known && walk.take(part);
      }
    }
    Node node =
        known ? walk.settle() : walk.settle().link(new Node(path.toString(), path.length()));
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
      Walk walk = new Walk();
      for (int at = from; at < tokens.size(); at++) {
        Token token = tokens.get(at);
        // A phrase passes a sentence's end only if it has the sign too, as "Yahoo! Japan" does.
        boolean joined =
            at == from
                || tokens.get(at - 1).sentence() == token.sentence()
                || tokens.get(at - 1).word().kind() == Word.Kind.SIGN;
        if (!joined || !walk.takeWord(token.folded())) {
          break;
        }
        if (walk.phrase() >= 0) {
          found.accept(new Span(from, at + 1), walk.phrase());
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

  private static String[] parts(String word) {
    String spaced = word.indexOf('-') > 0 ? word.replace('-', ' ') : word;
    return spaced.indexOf(' ') >= 0 ? spaced.split(" ", -1) : new String[] {spaced};
  }
}
