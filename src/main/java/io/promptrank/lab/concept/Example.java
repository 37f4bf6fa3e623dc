package io.promptrank.lab.concept;

import static java.util.Objects.requireNonNull;

import io.promptrank.concept.ConceptFinder;
import io.promptrank.concept.Taxonomy;
import io.promptrank.document.Document;
import io.promptrank.extract.Analysis;
import io.promptrank.extract.Pipeline;
import io.promptrank.lab.labels.LabelledDocument;
import io.promptrank.lab.labels.Reporter;
import io.promptrank.record.file.InOrder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * A tagged document, ready to be read against the taxonomy any number of times.
 *
 * @param unknown how many of its labels name no concept; they count as missed
 */
public record Example(ConceptFinder.Prepared document, Set<Integer> concepts, int unknown) {
  /**
   * Takes each document through the pipeline, which must have a taxonomy. A label is an id, or a
   * concept's own label.
   */
  public static List<Example> allOf(
      List<LabelledDocument> documents, Pipeline pipeline, Reporter progress)
      throws IOException, InterruptedException {
    ConceptFinder finder = requireNonNull(pipeline.tagger()).finder();
    ToIntFunction<String> index = indexIn(finder.taxonomy());
    requireKnown(documents, index, progress);
    List<Example> examples = new ArrayList<>();
    Iterator<LabelledDocument> rest = documents.iterator();
    new InOrder<LabelledDocument, Example>(
            pipeline.threads(),
            one -> {
              Document untagged = one.document().with(one.document().options().withTopConcepts(0));
              Analysis analysis = one.attempt(() -> pipeline.analyse(untagged));
              int[] own = one.labels().stream().distinct().mapToInt(index).toArray();
              return new Example(
                  finder.prepare(analysis.subject().get(), analysis.table().text().language()),
                  Arrays.stream(own)
                      .filter(concept -> concept >= 0)
                      .boxed()
                      .collect(Collectors.toCollection(TreeSet::new)),
                  (int) Arrays.stream(own).filter(concept -> concept < 0).count());
            })
        .run(
            () -> rest.hasNext() ? rest.next() : null,
            Long.MAX_VALUE,
            example -> {
              examples.add(example);
              progress.documents("Read", examples.size(), documents.size());
            });
    return examples;
  }

  private static ToIntFunction<String> indexIn(Taxonomy taxonomy) {
    Map<String, Integer> byLabel = new HashMap<>();
    for (int concept = 0; concept < taxonomy.size(); concept++) {
      for (Taxonomy.Label label : taxonomy.get(concept).labels()) {
        byLabel.merge(
            label.text().toLowerCase(Locale.ROOT),
            concept,
            (one, other) -> one.equals(other) ? one : -1);
      }
    }
    return name -> {
      int concept = taxonomy.indexOf(name.replaceFirst("^<(.*)>$", "$1"));
      return concept >= 0 ? concept : byLabel.getOrDefault(name.toLowerCase(Locale.ROOT), -1);
    };
  }

  private static void requireKnown(
      List<LabelledDocument> documents, ToIntFunction<String> index, Reporter progress)
      throws IOException {
    long all = documents.stream().mapToLong(one -> one.labels().size()).sum();
    List<String> places =
        documents.stream()
            .flatMap(
                one ->
                    one.labels().stream()
                        .filter(name -> index.applyAsInt(name) < 0)
                        .map(name -> one.location()))
            .toList();
    if (all == 0) {
      throw new IOException(
          "no document has a concept. Name the field that has them with --labels-field.");
    } else if (!places.isEmpty()) {
      String finding =
          "%d of the %d labels are no id in the taxonomy, nor the label of just one concept. The first is at %s."
              .formatted(places.size(), all, places.get(0));
      if (2L * places.size() > all) {
        throw new IOException(finding + " Check --taxonomy and --labels-field.");
      }
      progress.warn(finding + " They count as missed.");
    }
  }
}
