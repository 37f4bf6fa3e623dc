package io.promptrank.extract;

import io.promptrank.concept.Subject;
import io.promptrank.document.Concept;
import io.promptrank.document.Extraction;
import io.promptrank.document.Keyphrase;
import io.promptrank.document.Markup;
import io.promptrank.document.Warning;
import io.promptrank.extract.rank.Selector;
import io.promptrank.extract.score.CandidateTable;
import io.promptrank.extract.text.Transcript;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * All that a pipeline found out about one document. The event, the heat map, {@code evaluate} and
 * {@code fit} are each made from it. For one thread at a time.
 *
 * @param table the candidates, with their signals and scores
 * @param keyphrases the phrases that the options ask for
 * @param subject what its concepts are found from
 */
public record Analysis(
    Preprocessor.Input input,
    CandidateTable table,
    Selector selector,
    List<Selector.Pick> keyphrases,
    Supplier<Subject> subject,
    List<Concept> concepts,
    Extraction.Provenance provenance) {
  /** The best phrases, whatever {@code top_k} and {@code min_score} say. */
  public List<Selector.Pick> best(int count) {
    return selector.select(table, count);
  }

  public Extraction extraction() {
    Set<Warning> warnings = new TreeSet<>(table.warnings());
    if (input.detected().passedOver()) {
      warnings.add(Warning.UNSUPPORTED_LANGUAGE);
    }
    if (table.text().prose().truncated()) {
      warnings.add(Warning.TRUNCATED);
    }
    List<Keyphrase> scored =
        keyphrases.stream().map(p -> p.candidate().scored(p.score(), p.evidence().kind())).toList();
    return new Extraction(
        scored, concepts, input.detected().language(), List.copyOf(warnings), provenance);
  }

  /** The text that was ranked, among what was passed over. It reads the document again. */
  public Transcript transcript() {
    Markup markup = input.options().options().markup();
    return Transcript.of(
        input.document(), markup, input.maxWords(), input.cleaning(), table.text().prose());
  }
}
