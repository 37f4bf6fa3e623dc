package io.promptrank.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.concept.ConceptSettings;
import io.promptrank.concept.ConceptTagger;
import io.promptrank.concept.Subject;
import io.promptrank.document.Concept;
import io.promptrank.document.Document;
import io.promptrank.document.Extraction;
import io.promptrank.document.Extraction.Provenance;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Options;
import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.CompiledOptions;
import io.promptrank.extract.candidate.GivenCandidate;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.rank.Selector;
import io.promptrank.extract.score.CandidateTable;
import io.promptrank.extract.score.Windows;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.runtime.WorkMetrics;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A document to its {@link Analysis}: text, then candidates, scorers and a selector. Thread-safe. A
 * document takes one core, on the calling thread.
 */
public final class Pipeline implements AutoCloseable {
  // On a slow core: the largest record's parsing and markup, and then tagging and ranking.
  private static final Duration READING = Duration.ofMillis(500);
  private static final int WORDS_A_MILLISECOND = 33;

  /** A harmless text that is long enough to reach every model. */
  public static final String SAMPLE =
      "A heat pump moves warmth from the outside air into a house, and uses less power than a boiler.";

  private final PipelineSettings settings;
  private final WorkMetrics metrics;
  private final Models models;
  private final Ranking ranking;
  private final Preprocessor preprocessor;
  private final @Nullable ConceptTagger tagger;
  private final String tagging;
  private final Cores cores;
  private volatile boolean closed;

  private Pipeline(
      PipelineSettings settings, WorkMetrics metrics, Models models, Ranking.Loader loader)
      throws IOException {
    this.settings = settings;
    this.metrics = metrics;
    this.models = models;
    this.cores = models.cores();
    this.ranking = loader.load(models);
    ConceptSettings concepts = settings.concepts();
    this.tagger = concepts == null ? null : models.concepts(concepts);
    this.tagging = tagger == null ? "" : tagger.fingerprint();
    this.preprocessor = new Preprocessor(ranking.languages(), settings.options(), metrics);
    models.await();
  }

  /** Fetches, prepares and loads the models of the ranking that the settings name. */
  public static Pipeline open(PipelineSettings settings, WorkMetrics metrics) throws IOException {
    return Rankings.orReleased(
        settings, own -> open(own, metrics, false, models -> Rankings.load(own, models)));
  }

  /** The same, with the language model's answers kept in the cache for the next experiment. */
  public static Pipeline forExperiment(PipelineSettings settings) throws IOException {
    return Rankings.orReleased(
        settings, own -> forExperiment(own, models -> Rankings.load(own, models)));
  }

  /** For an experiment with any ranking. */
  public static Pipeline forExperiment(PipelineSettings settings, Ranking.Loader loader)
      throws IOException {
    return open(settings, new WorkMetrics(), true, loader);
  }

  private static Pipeline open(
      PipelineSettings settings, WorkMetrics metrics, boolean remember, Ranking.Loader loader)
      throws IOException {
    Models models = new Models(settings, metrics, remember);
    try {
      return new Pipeline(settings, metrics, models, loader);
    } catch (IOException | RuntimeException | Error e) {
      models.close();
      throw e;
    }
  }

  /**
   * Waits for a free core, and analyses.
   *
   * @throws InvalidDocumentException for a fault in the document or its options
   */
  public Analysis analyse(Document document) {
    return analyse(document, ranking.maxWords(), null);
  }

  /**
   * Reads up to {@code maxWords}. Another tagger's candidates, if {@code given}, contend in place
   * of ours.
   */
  public Analysis analyse(Document document, int maxWords, @Nullable List<GivenCandidate> given) {
    Supplier<Analysis> work =
        () -> {
          if (closed) {
            throw new IllegalStateException("The extractor is closed.");
          }
          return metrics.document(() -> analyse(preprocessor.read(document, maxWords), given));
        };
    return Cores.isSmall(document) ? cores.inTurn(work) : cores.inOneTurn(work);
  }

  private Analysis analyse(Preprocessor.Input input, @Nullable List<GivenCandidate> given) {
    Ranking.Stages stages = ranking.stages().apply(input.text());
    TaggedText text = stages.text();
    List<Candidate> found = stages.source().find(text);
    List<Candidate> offered = given == null ? found : stages.source().adopt(text, given);
    CandidateTable table = new CandidateTable(text, found, input.options().allow(text, offered));
    stages.scorers().forEach(scorer -> scorer.score(table));
    Options options = input.options().options();
    // A merger may have made a phrase longer.
    table
        .contenders()
        .removeIf(
            one ->
                options.maxWords() < Integer.MAX_VALUE
                    && one.candidate().words() > options.maxWords());
    Selector selector = stages.selector().keeping(options.kinds());
    List<Selector.Pick> picks = new ArrayList<>(selector.select(table, options.topK()));
    picks.removeIf(pick -> pick.score() < leastScore(pick, options));
    Supplier<Subject> subject = () -> subject(table, stages.selector());
    List<Concept> concepts =
        tagger == null || options.topConcepts() == 0
            ? List.of()
            : tagger.tag(subject.get(), table.text(), options);
    return new Analysis(
        input, table, selector, picks, subject, concepts, provenance(input.options()));
  }

  /** Whatever the options say of how many phrases to return, and of what kind. */
  private static Subject subject(CandidateTable table, Selector selector) {
    List<Subject.Phrase> phrases = new ArrayList<>();
    for (Selector.Pick pick : selector.select(table, Subject.PHRASES)) {
      // The paper's scores are negative, so their order must do.
      double score = pick.score() >= 0 ? pick.score() : 1 / (2.0 + phrases.size());
      phrases.add(new Subject.Phrase(pick.candidate().spelling(), score, pick.candidate().spans()));
    }
    return Subject.of(table.text(), phrases);
  }

  /** Null without a taxonomy. */
  public @Nullable ConceptTagger tagger() {
    return tagger;
  }

  /** The ranking's floor keeps out padding, which a phrase that the user named is not. */
  private double leastScore(Selector.Pick pick, Options options) {
    boolean unset = options.minScore() == Ranking.NO_FLOOR;
    return unset && !pick.evidence().isNamed() ? ranking.floor() : options.minScore();
  }

  public Extraction extract(Document document) {
    return analyse(document).extraction();
  }

  /** Takes one document through the models, which reads their weights into memory. */
  public void warm() {
    var unused = extract(Document.of(SAMPLE));
  }

  public Cores cores() {
    return cores;
  }

  public boolean onGpu() {
    return models.engine() == Engine.CUDA;
  }

  public int threads() {
    return settings.threads();
  }

  /** The names and revisions of its language model and its encoder, as far as it has them. */
  public List<String> models() {
    return models.labels();
  }

  public int maxWords() {
    return ranking.maxWords();
  }

  /** An estimate of the most that one document takes, on a slow core. */
  public Duration longestTime() {
    int windows = Windows.count(maxWords(), settings.budgets().windows());
    return READING.plusMillis(maxWords() / WORDS_A_MILLISECOND).plus(models.longestTime(windows));
  }

  /** For a document with no options of its own. */
  public Provenance provenance() {
    return provenance(preprocessor.options());
  }

  private Provenance provenance(CompiledOptions options) {
    List<String> fixed =
        List.of(models.label(), models.engine().code(), ranking.name(), ranking.settings());
    CRC32C hash = new CRC32C();
    hash.update((fixed + options.fingerprint()).getBytes(UTF_8));
    if (!tagging.isEmpty()) {
      hash.update(
          List.of(tagging, options.options().topConcepts(), options.options().minConceptScore())
              .toString()
              .getBytes(UTF_8));
    }
    String hex = HexFormat.of().toHexDigits((int) hash.getValue());
    return new Provenance(models.label(), ranking.name(), hex);
  }

  /**
   * Waits for the documents that came before, then frees the models. Closing again does nothing.
   */
  @Override
  public void close() {
    var unused =
        cores.alone(
            () -> {
              closed = true;
              models.close();
              return true;
            });
  }
}
