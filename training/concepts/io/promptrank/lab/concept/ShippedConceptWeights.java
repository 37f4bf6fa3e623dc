package io.promptrank.lab.concept;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.promptrank.concept.ConceptFinder;
import io.promptrank.concept.ConceptSettings;
import io.promptrank.concept.ConceptWeights;
import io.promptrank.concept.ConceptWeightsJson;
import io.promptrank.concept.Network;
import io.promptrank.concept.Taxonomy;
import io.promptrank.concept.TaxonomyBuilder;
import io.promptrank.concept.file.TaxonomyFile;
import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import io.promptrank.extract.ModelSettings;
import io.promptrank.extract.Pipeline;
import io.promptrank.extract.PipelineSettings;
import io.promptrank.lab.labels.LabelledData;
import io.promptrank.lab.labels.LabelledDocument;
import io.promptrank.lab.labels.LabelsField;
import io.promptrank.lab.labels.Reporter;
import io.promptrank.model.runtime.Hardware;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.model.store.ModelStore;
import io.promptrank.record.file.DocumentReader;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.input.InputSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes the concepts' shipped weights. See training/README.md.
 *
 * <p>Arguments: the folder to write into, and then sets as {@code FILE:LEAST:DOCUMENTS}. A set's
 * taxonomy is the keyphrases that it uses at least LEAST times.
 */
public final class ShippedConceptWeights {
  private static final Path TOPICS = Path.of("training/concepts");
  private static final List<Double> SHARES_OF_TOPICS = List.of(1.0, 1.0, 0.6, 0.3, 0.1);
  private static final int MAX_WORDS = 200;
  private static final double PENALTY = 40;
  private static final double FLOOR = 0.08;

  private static final Reporter QUIET =
      new Reporter() {
        @Override
        public void documents(String task, long done, long total) {}

        @Override
        public void warn(String message) {
          System.err.println(message);
        }
      };

  private record Tagged(Taxonomy taxonomy, List<LabelledDocument> documents) {}

  private ShippedConceptWeights() {}

  public static void main(String[] args) throws Exception {
    List<Tagged> sets = topics();

    for (String set : List.of(args).subList(1, args.length)) {
      String[] parts = set.split(":", -1);
      sets.add(
          ofKeyphrases(
              read(Path.of(parts[0]), "keyphrases"),
              Integer.parseInt(parts[1]),
              Integer.parseInt(parts[2])));
    }
    List<NetworkTrainer.Case> byMeaning = new ArrayList<>();
    List<NetworkTrainer.Case> bySpelling = new ArrayList<>();
    var store = new ModelStore(ModelStore.defaultCacheDir(), false, (task, done, total) -> {});
    var settings =
        PipelineSettings.of(new ModelSettings(null, Hardware.AUTO, store)).withRanking("spans");
    for (Tagged set : sets) {
      var untrained =
          new ConceptWeights(true, new Network(new float[0][], new float[0]), 0, null, "");
      try (Pipeline pipeline =
          Pipeline.open(
              settings.with(new ConceptSettings(set.taxonomy(), untrained)), new WorkMetrics())) {
        List<Example> examples = Example.allOf(set.documents(), pipeline, QUIET);
        byMeaning.addAll(cases(pipeline.tagger().finder(), examples));
        bySpelling.addAll(cases(new ConceptFinder(set.taxonomy(), null), examples));
        System.err.println(set.taxonomy().size() + " concepts, " + examples.size() + " documents");
      }
    }
    write(Path.of(args[0], "meaning.json"), true, byMeaning, sets.get(0).taxonomy());
    write(Path.of(args[0], "spelling.json"), false, bySpelling, sets.get(0).taxonomy());
  }

  private static List<Tagged> topics() throws IOException {
    Taxonomy all = TaxonomyFile.read(TOPICS.resolve("topics.csv"));
    List<LabelledDocument> documents = read(TOPICS.resolve("topics.jsonl"), "concepts");
    Random random = new Random(1);
    List<Tagged> sets = new ArrayList<>();
    for (double share : SHARES_OF_TOPICS) {
      sets.add(thinned(all, documents, share, sets.size() % 2 == 0, random));
    }
    return sets;
  }

  /** With part of the topics, many a text has none that fits: the nearest is not always right. */
  private static Tagged thinned(
      Taxonomy all,
      List<LabelledDocument> documents,
      double share,
      boolean synonyms,
      Random random) {
    TaxonomyBuilder some = new TaxonomyBuilder();
    for (int concept = 0; concept < all.size(); concept++) {
      Taxonomy.Entry entry = all.get(concept);
      if (random.nextDouble() < share) {
        entry.labels().stream()
            .filter(label -> synonyms || label.role() == Taxonomy.Role.PREFERRED)
            .forEach(label -> some.label(entry.id(), label.text(), label.language(), label.role()));
        all.ancestors(concept).forEach(parent -> some.broader(entry.id(), parent));
      }
    }
    List<LabelledDocument> relabelled = new ArrayList<>();
    for (LabelledDocument one : documents) {
      List<String> ids =
          one.labels().stream()
              .flatMap(
                  id ->
                      Stream.concat(Stream.of(id), all.ancestors(all.indexOf(id)).stream())
                          .filter(some::has)
                          .limit(1))
              .toList();
      relabelled.add(new LabelledDocument(one.id(), one.location(), one.document(), ids));
    }
    return new Tagged(some.build(), relabelled);
  }

  private static List<NetworkTrainer.Case> cases(ConceptFinder finder, List<Example> examples) {
    return ConceptFitter.cases(
        examples,
        examples.stream().map(one -> finder.read(one.document()).contenders(null, -1)).toList());
  }

  private static void write(
      Path file, boolean byMeaning, List<NetworkTrainer.Case> cases, Taxonomy any)
      throws IOException {
    var weights =
        new ConceptWeights(byMeaning, NetworkTrainer.train(cases, null, PENALTY), FLOOR, null, "");
    Files.writeString(file, ConceptWeightsJson.write(weights, any) + "\n");
  }

  private static List<LabelledDocument> read(Path file, String field) throws IOException {
    FieldPaths usual = FieldPaths.DEFAULT;
    var input =
        InputSettings.of(
            new FieldPaths(usual.id(), usual.title(), usual.texts(), "language", usual.options()));
    return new LabelledData(
            List.of(file),
            path -> new DocumentReader(List.of(path), System.in, input, Markup.AUTO),
            new LabelsField(field),
            Long.MAX_VALUE)
        .readAll()
        .get(0);
  }

  /** A phrase is below the longest other that ends it, as "neural network" is below "network". */
  private static Tagged ofKeyphrases(List<LabelledDocument> all, int least, int count) {
    Map<String, Multiset<String>> spellings = new TreeMap<>();
    all.forEach(
        one ->
            one.labels()
                .forEach(
                    label ->
                        spellings
                            .computeIfAbsent(idOf(label), id -> LinkedHashMultiset.create())
                            .add(label)));
    spellings
        .entrySet()
        .removeIf(
            entry ->
                entry.getValue().size() < least
                    || entry.getKey().isEmpty()
                    || entry.getKey().length() > 80);
    TaxonomyBuilder taxonomy = new TaxonomyBuilder();
    spellings.forEach(
        (id, own) -> {
          taxonomy.label(
              id,
              Multisets.copyHighestCountFirst(own).iterator().next(),
              "",
              Taxonomy.Role.PREFERRED);
          IntStream.range(0, id.length())
              .filter(at -> id.charAt(at) == ' ')
              .mapToObj(at -> id.substring(at + 1))
              .filter(spellings::containsKey)
              .limit(1)
              .forEach(parent -> taxonomy.broader(id, parent));
        });
    List<LabelledDocument> shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, new Random(1));
    List<LabelledDocument> documents = new ArrayList<>();
    for (LabelledDocument one : shuffled) {
      List<String> ids =
          one.labels().stream()
              .map(ShippedConceptWeights::idOf)
              .filter(spellings::containsKey)
              .distinct()
              .toList();
      // Where most labels are too rare, right tags would count as wrong.
      if (documents.size() < count && 3 * ids.size() >= 2 * one.labels().size() && !ids.isEmpty()) {
        documents.add(new LabelledDocument(one.id(), one.location(), opening(one.document()), ids));
      }
    }
    return new Tagged(taxonomy.build(), documents);
  }

  private static String idOf(String label) {
    return label.toLowerCase(Locale.ROOT).replaceAll("[-\\s]+", " ").replaceFirst("s$", "").strip();
  }

  private static Document opening(Document document) {
    return new Document(
        document.fields().stream()
            .map(
                field ->
                    new Document.Field(
                        field.path(),
                        Arrays.stream(field.text().split(" ", -1))
                            .limit(MAX_WORDS)
                            .collect(joining(" ")),
                        field.title()))
            .toList(),
        document.options());
  }
}
