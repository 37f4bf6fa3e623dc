package io.promptrank.concept;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Gathers a taxonomy's statements, in any order. A wrong one throws {@link
 * IllegalArgumentException}.
 */
public final class TaxonomyBuilder {
  private static final Pattern SPACE = Pattern.compile("(?U)[\\s\\p{Cc}\\uFEFF]+");

  private final SetMultimap<String, Taxonomy.Label> labels = LinkedHashMultimap.create();
  private final SetMultimap<String, String> broader = LinkedHashMultimap.create();
  private final SetMultimap<String, String> related = LinkedHashMultimap.create();

  /** A blank text is no label. Of a language such as {@code en-GB}, only {@code en} is kept. */
  public void label(String id, String text, String language, Taxonomy.Role role) {
    String own = SPACE.matcher(text).replaceAll(" ").strip();
    int length = own.codePointCount(0, own.length());
    if (length > Taxonomy.MAX_LABEL_LENGTH) {
      throw new IllegalArgumentException(
          "a label has %d characters, over the limit of %d"
              .formatted(length, Taxonomy.MAX_LABEL_LENGTH));
    }
    if (length > 0) {
      String code =
          StringUtils.substringBefore(language.replace('_', '-'), "-").toLowerCase(Locale.ROOT);
      labels.put(id, new Taxonomy.Label(own, code.intern(), role));
    }
    if (labels.size() > Taxonomy.MAX_LABELS) {
      throw new IllegalArgumentException(
          "it has more labels than the limit of " + Taxonomy.MAX_LABELS);
    }
  }

  public void broader(String id, String parent) {
    broader.put(id, parent);
  }

  public void related(String id, String other) {
    related.put(id, other);
    related.put(other, id);
  }

  /** Leaves out the ids that are no concepts, and the links to them. */
  public void keep(Predicate<String> concepts) {
    labels.keySet().removeIf(concepts.negate());
  }

  public boolean has(String id) {
    return labels.containsKey(id);
  }

  public Taxonomy build() {
    if (labels.isEmpty()) {
      throw new IllegalArgumentException("it has no concept with a label");
    }
    List<String> ids = List.copyOf(labels.keySet());
    Map<String, Integer> indexes = new HashMap<>();
    ids.forEach(id -> indexes.put(id, indexes.size()));
    List<List<Integer>> parents = ids.stream().map(id -> known(broader.get(id), indexes)).toList();
    List<String> cut = cutCycles(parents).stream().map(ids::get).toList();
    List<Taxonomy.Entry> entries = new ArrayList<>();
    for (String id : ids) {
      entries.add(
          new Taxonomy.Entry(
              id,
              List.copyOf(labels.get(id)),
              List.copyOf(parents.get(entries.size())),
              List.copyOf(known(related.get(id), indexes))));
    }
    return new Taxonomy(
        entries,
        cut.isEmpty()
            ? List.of()
            : List.of(
                "Concepts that are above themselves: %d. A link was cut at each, first at \"%s\"."
                    .formatted(cut.size(), cut.get(0))));
  }

  private static List<Integer> known(Set<String> ids, Map<String, Integer> indexes) {
    return ids.stream()
        .map(indexes::get)
        .filter(Objects::nonNull)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /**
   * Depth first and without recursion, since a chain may be as long as the file. Gives where it
   * cut.
   */
  private static List<Integer> cutCycles(List<List<Integer>> parents) {
    record Visit(int concept, Iterator<Integer> rest) {}
    List<Integer> cut = new ArrayList<>();
    BitSet seen = new BitSet();
    boolean[] onPath = new boolean[parents.size()];
    Deque<Visit> path = new ArrayDeque<>();
    for (int start = 0; start < parents.size(); start = seen.nextClearBit(start)) {
      path.push(new Visit(start, parents.get(start).iterator()));
      while (!path.isEmpty()) {
        Visit at = path.element();
        seen.set(at.concept());
        onPath[at.concept()] = at.rest().hasNext();
        if (!at.rest().hasNext()) {
          path.pop();
          continue;
        }
        int parent = at.rest().next();
        if (onPath[parent]) {
          at.rest().remove();
          cut.add(at.concept());
        } else if (!seen.get(parent)) {
          path.push(new Visit(parent, parents.get(parent).iterator()));
        }
      }
    }
    return cut;
  }
}
