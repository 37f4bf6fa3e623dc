package io.promptrank.cli.options;

import io.promptrank.extract.Rankings;
import io.promptrank.extract.rank.PaperSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how phrases are ranked. */
public final class MethodOptions {
  @Option(names = "--ranking", paramLabel = "NAME")
  public @Nullable String ranking;

  @Option(names = "--alpha", paramLabel = "X")
  double alpha = PaperSettings.PUBLISHED.alpha();

  @Option(names = "--gamma", paramLabel = "X")
  double gamma = PaperSettings.PUBLISHED.gamma();

  @Option(names = "--encoder-template", paramLabel = "TEXT")
  @Nullable String encoderTemplate;

  @Option(names = "--decoder-template", paramLabel = "TEXT")
  @Nullable String decoderTemplate;

  public String ranking() {
    return ranking == null ? Rankings.DEFAULT : ranking;
  }

  PaperSettings paper() {
    return new PaperSettings(alpha, gamma, encoderTemplate, decoderTemplate);
  }
}
