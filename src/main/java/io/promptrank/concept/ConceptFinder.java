package io.promptrank.concept;

import com.google.common.collect.Streams;
import io.promptrank.extract.language.Language;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a document's contenders, and their clues. Thread-safe. */
public final class ConceptFinder {
  private static final int BY_LABEL = 60;

  private final Taxonomy taxonomy;
  private final LabelIndex index;
  private final @Nullable Meanings meanings;
  private final LabelIndex.@Nullable Form[] usualForms;

  /** Without {@code meanings}, it goes by spelling alone. */
  public ConceptFinder(Taxonomy taxonomy, @Nullable Meanings meanings) {
    this.taxonomy = taxonomy;
    this.index = new LabelIndex(taxonomy);
    this.meanings = meanings;
    this.usualForms = new LabelIndex.Form[taxonomy.size()];
    for (int form = index.size() - 1; form >= 0; form--) {
      usualForms[index.form(form).concept()] = index.form(form);
    }
  }

  public Taxonomy taxonomy() {
    return taxonomy;
  }

  /** The sentence model's, or empty without one. */
  public String modelLabel() {
    return meanings == null ? "" : meanings.label();
  }

  /** A document after the sentence model, which is small enough to keep for another reading. */
  public record Prepared(Subject subject, Language language, List<float[]> vectors) {}

  public Prepared prepare(Subject subject, Language language) {
    return new Prepared(
        subject,
        language,
        meanings == null || subject.terms().isEmpty() ? List.of() : meanings.embed(subject));
  }

  public Reading read(Prepared document) {
    return new Reading(document);
  }

  /** One document against the taxonomy. For one thread. */
  public final class Reading {
    private final Subject subject;
    private final LabelMatches matches;
    private final Meanings.@Nullable Nearness nearness;
    private final List<Integer> promising;
    private final long found;

    private Reading(Prepared document) {
      this.subject = document.subject();
      this.matches = new LabelMatches(taxonomy, index, subject, document.language());
      this.nearness =
          meanings == null || document.vectors().isEmpty()
              ? null
              : meanings.to(subject, document.vectors());
      this.promising = matches.best(BY_LABEL);
      this.found = matches.foundCount();
    }

    /** What training would keep of it, if it had these concepts. */
    public Precedent asPrecedent(Set<Integer> concepts) {
      return Precedent.of(
          subject,
          nearness == null ? new float[0] : nearness.vector(),
          concepts,
          promising.stream().filter(matches::isFound).toList());
    }

    /** {@code self} is the document's index among the precedents, or -1 if it is none of them. */
    public List<Contender> contenders(@Nullable Precedents precedents, int self) {
      if (precedents == null) {
        return contenders(IntStream.empty());
      }
      Precedents.Opinion opinion =
          precedents.on(self < 0 ? asPrecedent(Set.of()) : precedents.all().get(self), self);
      List<Contender> contenders = contenders(opinion.suggested());
      contenders.forEach(opinion::describe);
      return contenders;
    }

    private List<Contender> contenders(IntStream others) {
      IntStream near = nearness == null ? IntStream.empty() : nearness.nearest();
      return Streams.concat(promising.stream(), near.boxed(), others.boxed())
          .distinct()
          .filter(concept -> !subject.terms().isEmpty() && !matches.isRefuted(concept))
          .map(this::describe)
          .toList();
    }

    private Contender describe(int concept) {
      Contender contender = new Contender(concept);
      matches.describe(contender, usualForms[concept]);
      if (nearness != null) {
        nearness.describe(contender);
      }
      Taxonomy.Entry entry = taxonomy.get(concept);
      contender.set(
          Clue.RELATED,
          Math.log1p(
              (double)
                  Streams.concat(
                          entry.broader().stream(),
                          entry.related().stream(),
                          taxonomy.narrower(concept).stream())
                      .filter(matches::isFound)
                      .count()));
      contender.set(Clue.TEXT_LENGTH, Math.log(subject.terms().size()));
      contender.set(Clue.ALL_FOUND, Math.log1p((double) found));

      return contender;
    }
  }
}
