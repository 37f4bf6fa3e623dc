package io.promptrank.extract.language.detect;

import io.promptrank.extract.language.Language;
import io.promptrank.extract.language.Stemmers;
import io.promptrank.extract.text.Prose;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Every language, for the rankings of the span model. They read all of a document, so its language
 * only picks the stemmer, the weights and the event's field.
 */
public final class AllLanguages implements Languages {
  /** Stands for every language that has no stemmer. */
  private static final String UNDETERMINED = "und";

  private final Map<String, Language> languages;
  private final LanguageIdentifier identifier;

  /** {@code reading} is for English. The French tagger adds too little to the span model. */
  public AllLanguages(Language.Reading reading) {
    languages =
        new ConcurrentHashMap<>(
            Map.of(
                "en",
                Language.english(reading),
                "fr",
                Language.french(Language.Reading.SPAN_MODEL)));
    identifier = new LanguageIdentifier(of("en"));
  }

  /** Starts to load what most texts need, beside whatever else is loading. */
  public void preload() {
    new Thread(
            () -> {
              var unused = of("en").tagger();
              identifier.preload();
            },
            "promptrank-loader")
        .start();
  }

  @Override
  public Detected detect(Prose prose) {
    return new Detected(identifier.languageOf(prose.text()), prose, false);
  }

  @Override
  public Language of(String code) {
    return languages.computeIfAbsent(
        languages.containsKey(code) || Stemmers.has(code) ? code : UNDETERMINED, Language::other);
  }
}
