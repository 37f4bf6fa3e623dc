package io.promptrank.lab.labels;

import com.google.common.base.Suppliers;
import io.promptrank.document.Document;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Options;
import io.promptrank.extract.Budgets;
import io.promptrank.extract.language.Language;
import io.promptrank.extract.language.detect.AllLanguages;
import io.promptrank.extract.language.detect.Languages;
import io.promptrank.extract.text.Prose;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;

/**
 * A document, and the keyphrases that it should get.
 *
 * @param location its file and line
 * @param labels as they were written; one that is repeated counts twice in recall, as in the paper
 */
public record LabelledDocument(String id, String location, Document document, List<String> labels) {
  private static final Supplier<Languages> ALL =
      Suppliers.memoize(() -> new AllLanguages(Language.Reading.SPAN_MODEL));

  /** The language that it names, or else the one that it seems to be in. */
  public String language() {
    return language(ALL.get());
  }

  /** The same, as one ranking sees it. */
  public String language(Languages languages) {
    Options options = document.options();
    return options.language().equals("auto")
        ? attempt(
            () ->
                languages
                    .detect(Prose.read(document, options.markup(), Budgets.DEFAULT.words()))
                    .language())
        : options.language();
  }

  /** Does work on it. A fault in the document stops the whole job, with its location. */
  public <T> T attempt(Supplier<T> work) {
    try {
      return work.get();
    } catch (InvalidDocumentException e) {
      throw new UncheckedIOException(new IOException(location + ": " + e.getMessage(), e));
    }
  }
}
