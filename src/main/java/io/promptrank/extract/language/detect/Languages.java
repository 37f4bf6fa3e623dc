package io.promptrank.extract.language.detect;

import io.promptrank.extract.language.Language;
import io.promptrank.extract.text.Prose;
import org.jspecify.annotations.Nullable;

/** The languages that a ranking reads, and how it tells them apart. Thread-safe. */
public sealed interface Languages permits TaggedLanguages, AllLanguages {
  Detected detect(Prose prose);

  /** The language with an ISO 639 code, or null if the ranking cannot read it. */
  @Nullable Language of(String code);
}
