package io.promptrank.lab.fit;

import io.promptrank.document.Document;
import io.promptrank.extract.Analysis;
import io.promptrank.extract.Pipeline;
import io.promptrank.extract.PipelineSettings;
import io.promptrank.extract.Ranking;
import io.promptrank.extract.Rankings;
import io.promptrank.extract.ShippedWeights;
import io.promptrank.extract.SpanRankings;
import io.promptrank.extract.TaggerRankings;
import io.promptrank.extract.language.detect.TaggedLanguages;
import io.promptrank.extract.rank.Regression;
import io.promptrank.extract.rank.Weights;
import io.promptrank.extract.rank.Weights.Method;
import io.promptrank.extract.score.CandidateTable;
import io.promptrank.extract.score.Evidence;
import io.promptrank.extract.score.Shortlist;
import io.promptrank.lab.labels.LabelledDocument;
import io.promptrank.lab.labels.Reporter;
import io.promptrank.lab.labels.Stems;
import io.promptrank.record.file.InOrder;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Fits a ranking's weights to labelled documents: first those that score every candidate, and then
 * those that have the language model's signals too. {@code default-1}'s start from nothing. The
 * span model's start from the shipped ones or the settings' file, so a few documents do no harm.
 *
 * @param penalty multiplies the penalties on moving from the start
 */
public record Fitter(PipelineSettings settings, double penalty, Reporter reporter) {
  /**
   * Weights, and how many documents they were fitted to: those of the language that they are for.
   */
  public record Fitted(Weights weights, int documents) {}

  private static final int LEAST_LABELS = 20;

  /**
   * Under {@code default-1}, a long document also counts as its opening, with its title and
   * without, so that the weights suit every length.
   */
  private static final int OPENING_WORDS = 512;

  /** The span model's weights are fitted to this many of a document's likeliest candidates. */
  private static final int LIKELIEST = 64;

  /**
   * The same documents give the same weights.
   *
   * @param sets the documents of each file. Under the span model, every file counts the same.
   * @throws IOException if too few labels occur in their documents
   */
  public Fitted fit(List<List<LabelledDocument>> sets) throws IOException, InterruptedException {
    return Rankings.orReleased(settings, own -> new Fitter(own, penalty, reporter).fitAsSet(sets));
  }

  private Fitted fitAsSet(List<List<LabelledDocument>> all)
      throws IOException, InterruptedException {
    // A model that cannot be had is refused before the first pass.
    String model = settings.checkModel();
    Method method = Rankings.methodOf(settings);
    Function<LabelledDocument, String> groups = groups(method);
    String language = commonest(all, groups);
    List<List<LabelledDocument>> sets =
        all.stream()
            .map(set -> set.stream().filter(one -> groups.apply(one).equals(language)).toList())
            .toList();
    Weights start = start(method, language, model);
    boolean tagger = method == Method.TAGGER;

    Weights unaided = new Weights(method, Weights.NO_MODEL, language, start.first(), start.first());
    Regression first = minimise("Read", sets, unaided, tagger ? Penalties.TEXT : Penalties.SPANS);
    Weights weights =
        new Weights(
            method,
            model,
            language,
            first,
            tagger ? Regression.zero() : first.plus(1, start.all()).plus(-1, start.first()));
    Regression both =
        weights.asksModel()
            ? minimise("Scored", sets, weights, tagger ? Penalties.ALL : Penalties.SPANS_AND_MODEL)
            : first;
    return new Fitted(
        new Weights(method, model, language, first, both),
        (int) sets.stream().flatMap(List::stream).distinct().count());
  }

  /** The language whose weights would rank a document, or nothing if none would. */
  private Function<LabelledDocument, String> groups(Method method) {
    if (method == Method.TAGGER) {
      TaggedLanguages languages = new TaggedLanguages();
      return one ->
          Optional.of(one.language(languages))
              .filter(code -> languages.of(code) != null)
              .orElse("");
    }
    return one ->
        method == Method.BOTH && one.language().equals("en") ? "en" : Weights.ANY_LANGUAGE;
  }

  private static String commonest(
      List<List<LabelledDocument>> sets, Function<LabelledDocument, String> groups)
      throws IOException {
    return sets.stream()
        .flatMap(List::stream)
        .map(groups)
        .filter(group -> !group.isEmpty())
        .collect(Collectors.groupingBy(group -> group, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .orElseThrow(() -> new IOException("No document is in a supported language."))
        .getKey();
  }

  private Weights start(Method method, String language, String model) throws IOException {
    Weights own = Rankings.fileOf(settings);
    if (own != null && (method == Method.TAGGER || !own.language().equals(language))) {
      throw new IOException(
          "Fitting cannot go on from %s, which is of format 1 or for another language than most of the documents. Give --ranking a ranking's name."
              .formatted(settings.ranking()));
    } else if (method == Method.TAGGER) {
      return new Weights(method, model, language, Regression.zero(), Regression.zero());
    }
    return own != null ? own : ShippedWeights.of(method, language, model);
  }

  /** Fits the last regression that {@code weights} uses, starting from it. */
  private Regression minimise(
      String task, List<List<LabelledDocument>> sets, Weights weights, Penalties penalties)
      throws IOException, InterruptedException {
    Map<LabelledDocument, List<Examples>> lessons =
        pass(task, sets.stream().flatMap(List::stream).distinct().toList(), weights);
    List<List<Examples>> bySet =
        sets.stream()
            .map(
                set ->
                    set.stream()
                        .flatMap(one -> lessons.getOrDefault(one, List.of()).stream())
                        .toList())
            .filter(set -> labelsIn(set) > 0 || weights.method() == Method.TAGGER)
            .toList();
    long labels = bySet.stream().mapToLong(Fitter::labelsIn).sum();
    if (labels < LEAST_LABELS && weights.method() == Method.BOTH && weights.asksModel()) {
      // The texts are too short for the language model to be asked.
      return weights.all();
    } else if (labels < LEAST_LABELS) {
      throw new IOException(
          "Only %d labels are phrases of their documents, and fitting needs %d. Give more documents."
              .formatted(labels, LEAST_LABELS));
    }
    List<Examples> examples = new ArrayList<>();
    for (List<Examples> set : bySet) {
      double weight =
          weights.method() == Method.TAGGER ? 1 : (double) labels / bySet.size() / labelsIn(set);
      set.forEach(one -> examples.add(new Examples(one.columns(), one.all(), weight)));
    }
    return LogisticLoss.minimise(examples, penalties.times(penalty), weights.all());
  }

  private static long labelsIn(List<Examples> set) {
    return set.stream().mapToLong(Examples::labels).sum();
  }

  private Map<LabelledDocument, List<Examples>> pass(
      String task, List<LabelledDocument> documents, Weights weights)
      throws IOException, InterruptedException {
    Map<LabelledDocument, List<Examples>> lessons = new HashMap<>();
    Ranking.Loader ranking =
        models ->
            weights.method() == Method.TAGGER
                ? new TaggerRankings(settings, models).fitted("fitting", weights)
                : new SpanRankings(settings, models).fitted("fitting", weights.method(), weights);
    try (Pipeline pipeline = Pipeline.forExperiment(settings, ranking)) {
      new InOrder<LabelledDocument, List<Examples>>(
              settings.threads(), one -> one.attempt(() -> lesson(one, pipeline, weights)))
          .run(
              new ArrayDeque<>(documents)::poll,
              Long.MAX_VALUE,
              lesson -> {
                lessons.put(documents.get(lessons.size()), lesson);
                reporter.documents(task, lessons.size(), documents.size());
              });
    }
    return lessons;
  }

  private static List<Examples> lesson(
      LabelledDocument labelled, Pipeline pipeline, Weights weights) {
    Document document = labelled.document();
    Analysis whole = pipeline.analyse(document);
    List<Analysis> readings = new ArrayList<>(List.of(whole));
    if (weights.method() == Method.TAGGER
        && whole.table().text().prose().wordCount() > 2 * OPENING_WORDS) {
      List<Document.Field> body =
          document.fields().stream().filter(field -> !field.title()).toList();
      readings.add(pipeline.analyse(document, OPENING_WORDS, null));
      readings.add(pipeline.analyse(new Document(body, document.options()), OPENING_WORDS, null));
    }
    Stems stems = Stems.in(whole.input().detected().language());
    Set<String> labels = stems.ofAll(labelled.labels());
    return readings.stream()
        .map(Analysis::table)
        .map(table -> Examples.of(table, chosen(table, weights), labels, stems, weights.all()))
        .filter(examples -> !examples.all().isEmpty())
        .toList();
  }

  private static List<Evidence> chosen(CandidateTable table, Weights weights) {
    if (weights.asksModel()) {
      return Shortlist.LONG.of(table, table.found()).stream()
          .filter(Evidence::hasModelSignals)
          .toList();
    }
    return weights.method() == Method.TAGGER
        ? table.found()
        : table.found().stream()
            .sorted(Comparator.<Evidence>comparingDouble(Evidence::score).reversed())
            .limit(LIKELIEST)
            .toList();
  }
}
