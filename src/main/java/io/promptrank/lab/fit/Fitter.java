package io.promptrank.lab.fit;

import io.promptrank.document.Document;
import io.promptrank.extract.Analysis;
import io.promptrank.extract.Models;
import io.promptrank.extract.Pipeline;
import io.promptrank.extract.PipelineSettings;
import io.promptrank.extract.Ranking;
import io.promptrank.extract.candidate.AllSpans;
import io.promptrank.extract.language.Language;
import io.promptrank.extract.rank.Regression;
import io.promptrank.extract.rank.Selector;
import io.promptrank.extract.rank.Weights;
import io.promptrank.extract.score.CandidateTable;
import io.promptrank.extract.score.Evidence;
import io.promptrank.extract.score.Scorer;
import io.promptrank.extract.score.TextSignals;
import io.promptrank.lab.fit.Examples.Example;
import io.promptrank.lab.fit.LogisticLoss.Penalties;
import io.promptrank.lab.labels.LabelledDocument;
import io.promptrank.lab.labels.Reporter;
import io.promptrank.record.file.InOrder;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Fits a ranking's weights to labelled documents: first by the text's signals, then by all. */
public record Fitter(PipelineSettings settings, Reporter reporter) {
  /** Weights, and how many documents they were fitted to: those of the commonest language. */
  public record Fitted(Weights weights, int documents) {}

  /** What one document teaches. */
  private record Lesson(LabelledDocument document, String language, List<Examples> examples) {}

  private static final int LEAST_LABELS = 20;

  /**
   * A long document also counts as its opening, with its title and without, so that the weights
   * suit every length.
   */
  private static final int OPENING_WORDS = 512;

  /**
   * The same documents give the same weights.
   *
   * @throws IOException if too few labels occur in their documents
   */
  public Fitted fit(List<LabelledDocument> all) throws IOException, InterruptedException {
    // A model that cannot be had is refused before the first pass.
    String model = settings.model().check();
    List<Lesson> read = commonest(pass("Read", all, null));
    String language = read.get(0).language();
    Regression text = minimise(read, Penalties.TEXT);
    Regression both = text;
    if (!settings.model().isNone()) {
      both =
          minimise(
              pass("Scored", read.stream().map(Lesson::document).toList(), text), Penalties.ALL);
    }
    return new Fitted(new Weights(model, language, text, both), read.size());
  }

  private static List<Lesson> commonest(List<Lesson> all) throws IOException {
    Map<String, List<Lesson>> byLanguage =
        all.stream()
            .collect(Collectors.groupingBy(Lesson::language, TreeMap::new, Collectors.toList()));
    byLanguage.keySet().retainAll(Language.all().keySet());
    return byLanguage.values().stream()
        .max(Comparator.comparingInt(List::size))
        .orElseThrow(() -> new IOException("No document is in a supported language."));
  }

  private static Regression minimise(List<Lesson> lessons, Penalties penalties) throws IOException {
    List<Examples> examples = lessons.stream().flatMap(one -> one.examples().stream()).toList();
    long labels =
        examples.stream().flatMap(own -> own.all().stream()).filter(Example::label).count();
    if (labels < LEAST_LABELS) {
      throw new IOException(
          "Only %d labels are phrases of their documents, and fitting needs %d. Give more documents."
              .formatted(labels, LEAST_LABELS));
    }
    return LogisticLoss.minimise(examples, penalties);
  }

  /**
   * Gathers the text's signals and, for the shortlist of {@code byText} if that is given, the
   * models'.
   */
  private List<Lesson> pass(
      String task, List<LabelledDocument> documents, @Nullable Regression byText)
      throws IOException, InterruptedException {
    List<Lesson> lessons = new ArrayList<>();
    try (Pipeline pipeline =
        Pipeline.forExperiment(settings, (models, all) -> ranking(models, all, byText))) {
      new InOrder<LabelledDocument, Lesson>(
              settings.threads(), one -> one.attempt(() -> lesson(one, pipeline, byText != null)))
          .run(
              new ArrayDeque<>(documents)::poll,
              Long.MAX_VALUE,
              lesson -> {
                lessons.add(lesson);
                reporter.documents(task, lessons.size(), documents.size());
              });
    }
    return lessons;
  }

  private Ranking ranking(
      Models models, Collection<Language> languages, @Nullable Regression byText)
      throws IOException {
    Map<Language, Ranking.Stages> stages = new HashMap<>();
    for (Language language : languages) {
      List<Scorer> scorers =
          byText == null
              ? List.of(TextSignals.SCORER)
              : List.of(TextSignals.SCORER, byText::scoreAll, models.scorer(language.grammar()));
      stages.put(language, new Ranking.Stages(new AllSpans(), scorers, Selector.BEST_FIRST));
    }
    return new Ranking("fitting", "", settings.budgets().words(), stages::get);
  }

  private static Lesson lesson(LabelledDocument labelled, Pipeline pipeline, boolean byModels) {
    Document document = labelled.document();
    Analysis whole = pipeline.analyse(document);
    List<Analysis> readings = new ArrayList<>(List.of(whole));
    if (whole.table().text().prose().wordCount() > 2 * OPENING_WORDS) {
      List<Document.Field> body =
          document.fields().stream().filter(field -> !field.title()).toList();
      readings.add(pipeline.analyse(document, OPENING_WORDS, null));
      readings.add(pipeline.analyse(new Document(body, document.options()), OPENING_WORDS, null));
    }
    List<Examples> examples =
        readings.stream()
            .map(Analysis::table)
            .map(table -> byModels ? consulted(table) : table.found())
            .filter(evidence -> !evidence.isEmpty())
            .map(evidence -> Examples.of(evidence, labelled.labels()))
            .toList();
    return new Lesson(labelled, whole.input().detected().language(), examples);
  }

  private static List<Evidence> consulted(CandidateTable table) {
    return table.shortlist(table.found()).stream().filter(Evidence::hasModelSignals).toList();
  }
}
