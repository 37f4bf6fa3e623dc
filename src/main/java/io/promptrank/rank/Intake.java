package io.promptrank.rank;

import io.promptrank.candidate.TaggedText;
import io.promptrank.candidate.Wishes;
import io.promptrank.document.Document;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Options;
import io.promptrank.language.Detected;
import io.promptrank.language.Language;
import io.promptrank.language.LanguageDetector;
import io.promptrank.model.Ledger;
import io.promptrank.text.Prose;
import java.util.List;
import java.util.Set;

/** Every stage before the ranking: options, markup, language and tags. Thread-safe. */
final class Intake {
  /**
   * A document, ready to be ranked.
   *
   * @param passedOver whether any of it is in a language that cannot be read
   */
  record Read(TaggedText text, Wishes wishes, String language, boolean passedOver) {}

  private final Language language;
  private final LanguageDetector detector = new LanguageDetector();
  private final Wishes wishes;
  private final Ledger ledger;

  Intake(Language language, Options options, Ledger ledger) {
    this.ledger = ledger;
    this.language = language;
    this.wishes = Wishes.of(options, language);
  }

  /** For a document with no options of its own. */
  Wishes wishes() {
    return wishes;
  }

  Read read(Document document, int maxWords) {
    Wishes own = wishesOf(document);
    Options options = own.options();
    Detected detected =
        ledger.time(
            Ledger.Stage.READ,
            () -> detect(Prose.read(document, options.markup(), maxWords), options.language()));
    TaggedText text =
        ledger.time(
            Ledger.Stage.TAG, () -> TaggedText.of(detected.readable(), language, own.stop()));
    return new Read(text, own, detected.language(), detected.passedOver());
  }

  private Detected detect(Prose prose, String given) {
    if (given.equals("auto")) {
      return detector.detect(prose, Set.of(language.code()));
    }
    return given.equals(language.code())
        ? new Detected(given, prose, false)
        : new Detected(given, prose.keeping(List.of()), true);
  }

  private Wishes wishesOf(Document document) {
    try {
      return document.options().equals(Options.NONE)
          ? wishes
          : wishes.with(document.options(), language);
    } catch (IllegalArgumentException e) {
      throw new InvalidDocumentException("invalid_option", String.valueOf(e.getMessage()));
    }
  }
}
