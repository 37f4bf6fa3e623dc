package io.promptrank.cli.options;

import static io.promptrank.cli.options.UsageException.refuseIf;

import io.promptrank.concept.ConceptSettings;
import io.promptrank.concept.file.TaxonomyFile;
import java.nio.file.Path;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a taxonomy. */
public final class TaxonomyOptions {
  @Option(names = "--taxonomy", paramLabel = "FILE")
  @Nullable Path taxonomy;

  @Option(names = "--concept-weights", paramLabel = "FILE")
  @Nullable Path weights;

  public boolean isGiven() {
    return taxonomy != null;
  }

  /** Reads the files. */
  public @Nullable ConceptSettings settings() {
    refuseIf(taxonomy == null && weights != null, "--concept-weights needs --taxonomy");
    Path file = taxonomy;
    return file == null ? null : Failable.get(() -> TaxonomyFile.settings(file, weights));
  }
}
