package io.promptrank;

import static java.util.Objects.requireNonNull;

import io.promptrank.concept.file.TaxonomyFile;
import io.promptrank.document.Document;
import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Options;
import io.promptrank.extract.Budgets;
import io.promptrank.extract.ModelSettings;
import io.promptrank.extract.Pipeline;
import io.promptrank.extract.PipelineSettings;
import io.promptrank.extract.Rankings;
import io.promptrank.extract.rank.PaperSettings;
import io.promptrank.model.runtime.Hardware;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.model.store.ModelStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Finds and ranks the keyphrases of documents.
 *
 * <pre>{@code
 * try (var extractor = KeyphraseExtractor.builder().build()) {
 *   List<Keyphrase> best = extractor.extract(Document.of(title, text)).keyphrases();
 * }
 * }</pre>
 *
 * <p>An extractor holds a model in native memory, so make one, share it and close it. It is
 * thread-safe. A document takes one core, on the calling thread: call from {@link #threads()}
 * threads to use them all. From up to eight times as many, short documents share the models' work,
 * as all do on a GPU. On a CPU, a result never depends on what other threads are doing.
 */
public final class KeyphraseExtractor implements AutoCloseable {
  private final Pipeline pipeline;

  private KeyphraseExtractor(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  /** Starts from the defaults: the default ranking with its own models, and every core. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Waits for a free core, and extracts. A document with no prose gives no keyphrases.
   *
   * @throws InvalidDocumentException for a fault in the document or its options
   * @throws IllegalStateException if the extractor is closed, the runtime fails, or the thread is
   *     interrupted while a model runs
   */
  public Extraction extract(Document document) {
    return pipeline.extract(requireNonNull(document, "document"));
  }

  /** How many documents are worked on at once. */
  public int threads() {
    return pipeline.threads();
  }

  /**
   * The most time to allow one document, for setting timeouts. It is an estimate from the model's
   * size and the budgets, on a slow core.
   */
  public Duration longestTime() {
    return pipeline.longestTime();
  }

  /** What results will report, for documents without options of their own. */
  public Extraction.Provenance provenance() {
    return pipeline.provenance();
  }

  /**
   * Waits for the calls to {@link #extract} that came before, then frees the model. Later calls
   * fail. Any thread may close, and closing again does nothing.
   */
  @Override
  public void close() {
    pipeline.close();
  }

  /** Where the language model runs. */
  public enum Device {
    /** A GPU if one can be used, else the CPU, with the reason in the log. */
    AUTO,
    /** The CPU, without looking for a GPU. */
    CPU,
    /** It needs {@code onnxruntime_gpu} in place of {@code onnxruntime}, CUDA 12 and cuDNN 9. */
    CUDA
  }

  /** The arithmetic of the model's matrix products. */
  public enum Precision {
    /** The quickest that the device offers: int8 on a CPU, fp32 on a GPU. */
    AUTO,
    /** On a CPU only. */
    INT8,
    /** The model's own numbers, in more time and memory. */
    FP32
  }

  /** Hears of slow steps in {@link Builder#build()}: a download, or the preparing of a model. */
  @FunctionalInterface
  public interface ProgressListener {
    /** Called from time to time, and last with {@code done == total}; a total of -1 is unknown. */
    void report(String task, long doneBytes, long totalBytes);
  }

  /**
   * Settings for an extractor. A wrong value throws {@link IllegalArgumentException} at once. A
   * builder is for one thread, and changing it does not change an extractor that it has built.
   */
  public static final class Builder {
    private @Nullable String model;
    private String encoder = ModelSettings.DEFAULT_ENCODER;
    private String ranking = Rankings.DEFAULT;
    private Budgets budgets = Budgets.DEFAULT;
    private PaperSettings paper = PaperSettings.PUBLISHED;
    private Options options = Options.NONE;
    private Hardware hardware = Hardware.AUTO;
    private int threads = Runtime.getRuntime().availableProcessors();
    private Path cacheDir = ModelStore.defaultCacheDir();
    private boolean offline;
    private @Nullable Path taxonomy;
    private @Nullable Path conceptWeights;
    private ProgressListener progress = (task, done, total) -> {};

    private Builder() {}

    /**
     * The language model: a name on the hub, {@code name@revision}, a folder, or {@code none} for a
     * quick ranking with no neural model. By default it is the ranking's own: {@code
     * google-t5/t5-small} for {@code default}, {@code google-t5/t5-base} for {@code default-1} and
     * {@code paper}, and for a file the one that it was fitted with.
     */
    public Builder model(String model) {
      this.model = requireNonNull(model, "model");
      return this;
    }

    /**
     * The span model's base: a copy of {@code
     * sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2}, which is the default, or a
     * folder that the trainer made.
     */
    public Builder encoder(String encoder) {
      this.encoder = requireNonNull(encoder, "encoder");
      return this;
    }

    /**
     * {@code default}, {@code spans}, {@code default-1}, {@code paper}, or the path of a file that
     * {@code promptrank fit} made. Under {@code default}, a model that has no weights gets {@code
     * paper}, and a warning is logged.
     */
    public Builder ranking(String ranking) {
      this.ranking = PipelineSettings.requireRanking(ranking);
      return this;
    }

    /** The most words to read of a document; 50,000 by default. {@code paper} reads at most 512. */
    public Builder maxDocumentWords(int words) {
      budgets = new Budgets(words, budgets.windows());
      return this;
    }

    /** The most parts of a long document that the model reads; 4 by default. */
    public Builder maxWindows(int windows) {
      budgets = new Budgets(budgets.words(), windows);
      return this;
    }

    /**
     * For {@code paper}: the power of length that a log-probability is divided by; 0.6 by default.
     */
    public Builder alpha(double alpha) {
      paper = paper.withAlpha(alpha);
      return this;
    }

    /** For {@code paper}: the larger, the less position matters; 1.2e8 by default. */
    public Builder gamma(double gamma) {
      paper = paper.withGamma(gamma);
      return this;
    }

    /** For {@code paper}: what the encoder reads, with {@code {text}} for the document. */
    public Builder encoderTemplate(String template) {
      paper = paper.withEncoder(requireNonNull(template, "template"));
      return this;
    }

    /** For {@code paper}: what the decoder reads, with {@code {phrase}} for the candidate. */
    public Builder decoderTemplate(String template) {
      paper = paper.withDecoder(requireNonNull(template, "template"));
      return this;
    }

    /**
     * A taxonomy, in SKOS or as a table, with whose {@linkplain Extraction#concepts() concepts}
     * documents are tagged. It is read by {@link #build}. There is none by default.
     */
    public Builder taxonomy(Path file) {
      this.taxonomy = requireNonNull(file, "file");
      return this;
    }

    /** A file that {@code promptrank fit --taxonomy} made, in place of the weights that ship. */
    public Builder conceptWeights(Path file) {
      this.conceptWeights = requireNonNull(file, "file");
      return this;
    }

    /** The options for documents that do not set their own. */
    public Builder options(Options options) {
      this.options = requireNonNull(options, "options");
      return this;
    }

    /**
     * {@link Device#AUTO} by default. {@link Device#CUDA} cannot go with {@link Precision#INT8}.
     */
    public Builder device(Device device) {
      hardware = new Hardware(Hardware.Device.valueOf(device.name()), hardware.precision());
      return this;
    }

    /** {@link Precision#AUTO} by default. Scores differ a little from one precision to another. */
    public Builder precision(Precision precision) {
      hardware = new Hardware(hardware.device(), Hardware.Precision.valueOf(precision.name()));
      return this;
    }

    /** The cores to use in all; every core by default. */
    public Builder threads(int threads) {
      this.threads = PipelineSettings.requireThreads(threads);
      return this;
    }

    /** Where models are kept; {@code promptrank} in the user's cache folder by default. */
    public Builder cacheDir(Path cacheDir) {
      this.cacheDir = requireNonNull(cacheDir, "cacheDir");
      return this;
    }

    /** Whether to fail, rather than download a model that the cache lacks. */
    public Builder offline(boolean offline) {
      this.offline = offline;
      return this;
    }

    /**
     * By default nothing is reported. It may be called from several threads, during the build only.
     */
    public Builder progress(ProgressListener progress) {
      this.progress = requireNonNull(progress, "progress");
      return this;
    }

    /**
     * Fetches and prepares the model if the cache lacks it, and loads it. The model hub is the only
     * host that an extractor contacts, and only here. The caller must close the result.
     *
     * @throws IOException if the model cannot be had; the message is one line, with the way out
     */
    public KeyphraseExtractor build() throws IOException {
      var models =
          new ModelSettings(
              model, encoder, hardware, new ModelStore(cacheDir, offline, progress::report));
      if (taxonomy == null && conceptWeights != null) {
        throw new IllegalArgumentException("conceptWeights needs a taxonomy");
      }
      var concepts = taxonomy == null ? null : TaxonomyFile.settings(taxonomy, conceptWeights);
      var settings =
          new PipelineSettings(models, ranking, paper, budgets, options, threads, concepts);
      return new KeyphraseExtractor(Pipeline.open(settings, new WorkMetrics()));
    }
  }
}
