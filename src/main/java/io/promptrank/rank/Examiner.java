package io.promptrank.rank;

import io.promptrank.document.Document;
import io.promptrank.language.Language;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the evidence that weights are fitted to. The models' scores are cached. Thread-safe. */
public final class Examiner implements AutoCloseable {
  private final Loader loaded;
  private final String model;
  private final @Nullable ModelSignals signals;
  private final Intake intake;

  private Examiner(Settings settings, Loader loader) throws IOException {
    Models models = new Models(settings, true, loader);
    this.loaded = loader;
    this.model = models.name();
    this.signals = models.signals();
    this.intake = new Intake(Language.english(), settings.options(), settings.ledger());
  }

  public static Examiner open(Settings settings) throws IOException {
    return Loader.orClose(loader -> new Examiner(settings, loader));
  }

  /** The name that a file of weights gives it. */
  public String model() {
    return model;
  }

  public boolean hasModel() {
    return signals != null;
  }

  /** Every candidate in a document's first words, with the text's signals. */
  public List<Evidence> byText(Document document, int words) {
    Examination examination = new Examination(intake.read(document, words).text());
    return examination.evidenceOn(examination.found());
  }

  /** Those that {@code byText} favours, with the models' signals too. */
  public List<Evidence> byModels(Document document, int words, Regression byText) {
    Examination examination = new Examination(intake.read(document, words).text());
    List<Evidence> shortlist = examination.shortlist(examination.found(), byText);
    return signals == null ? shortlist : examination.consult(signals, shortlist, byText);
  }

  @Override
  public void close() {
    loaded.close();
  }
}
