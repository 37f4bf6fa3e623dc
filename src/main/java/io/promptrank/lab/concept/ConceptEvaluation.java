package io.promptrank.lab.concept;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.promptrank.concept.Clue;
import io.promptrank.concept.ConceptFinder;
import io.promptrank.concept.ConceptTagger;
import io.promptrank.concept.ConceptWeights;
import io.promptrank.concept.Contender;
import io.promptrank.document.Options;
import io.promptrank.record.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * Measures plain label matching, the shipped weights and any fitted ones, on the same documents.
 */
public final class ConceptEvaluation {
  /** One method on one set. */
  public record Row(String set, String method, TagQuality quality) {}

  private ConceptEvaluation() {}

  /** {@code options} say how many concepts a document may get. */
  public static List<Row> of(
      String set, List<Example> examples, ConceptTagger tagger, Options options) {
    ConceptFinder finder = tagger.finder();
    Map<String, Function<ConceptFinder.Reading, List<Integer>>> methods = new LinkedHashMap<>();
    methods.put("label matching", reading -> matched(reading, options.topConcepts()));
    methods.put(
        "shipped weights",
        by(
            new ConceptTagger(
                finder, ConceptWeights.shipped(tagger.weights().byMeaning(), finder.taxonomy())),
            options));
    if (tagger.weights().precedents() != null) {
      methods.put("fitted weights", by(tagger, options));
    }
    ListMultimap<String, TagQuality.Tally> tallies = ArrayListMultimap.create();
    for (Example example : examples) {
      ConceptFinder.Reading reading = finder.read(example.document());
      methods.forEach(
          (name, method) -> tallies.put(name, TagQuality.Tally.of(method.apply(reading), example)));
    }
    return methods.keySet().stream()
        .map(name -> new Row(set, name, TagQuality.of(tallies.get(name))))
        .toList();
  }

  private static Function<ConceptFinder.Reading, List<Integer>> by(
      ConceptTagger tagger, Options options) {
    return reading ->
        tagger.best(reading, options.topConcepts(), options.minConceptScore()).stream()
            .map(one -> one.contender().concept())
            .toList();
  }

  /** The labels that occur most often, and then first. */
  private static List<Integer> matched(ConceptFinder.Reading reading, int count) {
    return reading.contenders(null, -1).stream()
        .filter(one -> one.get(Clue.FOUND) > 0)
        .sorted(
            Comparator.comparing((Contender one) -> -one.get(Clue.COUNT))
                .thenComparing(one -> -one.get(Clue.EARLY)))
        .limit(count)
        .map(Contender::concept)
        .toList();
  }

  public static List<String> table(List<Row> rows, int count) {
    String layout = "%-16s %9s %9s %7s %13s  %s";
    List<String> lines =
        new ArrayList<>(
            List.of(
                layout.formatted(
                    "Method",
                    "Documents",
                    "Precision",
                    "Recall",
                    "F1@" + count + " (95%)",
                    "Set")));
    for (Row row : rows) {
      TagQuality own = row.quality();
      lines.add(
          layout.formatted(
              row.method(),
              own.documents(),
              tenths(own.precision()),
              tenths(own.recall()),
              tenths(own.f1()) + " ± " + tenths(own.f1Error()),
              row.set()));
    }
    return lines;
  }

  public static String json(List<Row> rows, int count) {
    ObjectNode report = Json.object().put("top_concepts", count);
    for (Row row : rows) {
      TagQuality own = row.quality();
      report
          .withArrayProperty("results")
          .addObject()
          .put("set", row.set())
          .put("method", row.method())
          .put("documents", own.documents())
          .put("precision", own.precision())
          .put("recall", own.recall())
          .put("f1", own.f1())
          .put("f1_error", own.f1Error());
    }
    return report.toString();
  }

  static String tenths(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }
}
