package io.promptrank.concept;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A user's concepts, which are known by their index. Immutable. */
public final class Taxonomy {
  public static final int MAX_LABELS = 500_000;
  public static final int MAX_LABEL_LENGTH = 200;

  /** A hidden label is matched, and never shown. */
  public enum Role {
    PREFERRED,
    ALTERNATIVE,
    HIDDEN
  }

  /** {@code language} is an ISO 639 code, or empty. */
  public record Label(String text, String language, Role role) {}

  /** It has a label. {@code broader} leads to no cycle. */
  public record Entry(
      String id, List<Label> labels, List<Integer> broader, List<Integer> related) {}

  private final List<Entry> entries;
  private final Map<String, Integer> indexes = new HashMap<>();
  private final ListMultimap<Integer, Integer> narrower = ArrayListMultimap.create();
  private final List<String> warnings;

  Taxonomy(List<Entry> entries, List<String> warnings) {
    this.entries = List.copyOf(entries);
    this.warnings = List.copyOf(warnings);
    for (Entry entry : entries) {
      entry.broader().forEach(parent -> narrower.put(parent, indexes.size()));
      indexes.put(entry.id(), indexes.size());
    }
  }

  public int size() {
    return entries.size();
  }

  public Entry get(int concept) {
    return entries.get(concept);
  }

  List<Integer> narrower(int concept) {
    return narrower.get(concept);
  }

  /** -1 if there is none. */
  public int indexOf(String id) {
    return indexes.getOrDefault(id, -1);
  }

  /** What was mended in it, for a person to read. */
  public List<String> warnings() {
    return warnings;
  }

  /**
   * The preferred label in that language, or else any other there, or else one in none, in English,
   * or in any.
   */
  public String label(int concept, String language) {
    List<String> languages = List.of("en", "", language);
    return Collections.max(
            get(concept).labels(),
            Comparator.comparing((Label label) -> label.role() != Role.HIDDEN)
                .thenComparing(label -> languages.lastIndexOf(label.language()))
                .thenComparing(label -> label.role() == Role.PREFERRED))
        .text();
  }

  /** The ids above it, nearest first. */
  public List<String> ancestors(int concept) {
    return Streams.stream(
            Traverser.<Integer>forGraph(own -> get(own).broader()).breadthFirst(concept))
        .skip(1)
        .map(own -> get(own).id())
        .toList();
  }

  /** Of all that results depend on. */
  public String checksum() {
    Hasher hash = Hashing.crc32c().newHasher();
    for (Entry entry : entries) {
      hash.putUnencodedChars(entry.id())
          .putInt(entry.broader().hashCode())
          .putInt(entry.related().hashCode());
      entry
          .labels()
          .forEach(
              label ->
                  hash.putUnencodedChars(label.text())
                      .putUnencodedChars(label.language())
                      .putInt(label.role().ordinal()));
    }
    return hash.hash().toString();
  }
}
