package io.promptrank.cli;

import io.promptrank.KeyphraseExtractor;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how phrases are ranked. One that is not given keeps the builder's value. */
final class MethodOptions {
  @Option(
      names = "--ranking",
      paramLabel = "NAME",
      description = "default, paper for the PromptRank paper's method, or a file that fit made.")
  @Nullable String ranking;

  @Option(
      names = "--alpha",
      paramLabel = "X",
      description = "For paper: the larger, the more long phrases are favoured. Default: 0.6.")
  @Nullable Double alpha;

  @Option(
      names = "--gamma",
      paramLabel = "X",
      description = "For paper: the larger, the less a phrase's position matters. Default: 1.2e8.")
  @Nullable Double gamma;

  @Option(
      names = "--encoder-template",
      paramLabel = "TEXT",
      description = "For paper: what the encoder reads. Default: 'Book:\"{text}\"'.")
  @Nullable String encoderTemplate;

  @Option(
      names = "--decoder-template",
      paramLabel = "TEXT",
      description =
          "For paper: what the decoder reads. Default:"
              + " 'This book mainly talks about {phrase} .'")
  @Nullable String decoderTemplate;

  void applyTo(KeyphraseExtractor.Builder builder) {
    Optional.ofNullable(ranking).ifPresent(builder::ranking);
    Optional.ofNullable(alpha).ifPresent(builder::alpha);
    Optional.ofNullable(gamma).ifPresent(builder::gamma);
    Optional.ofNullable(encoderTemplate).ifPresent(builder::encoderTemplate);
    Optional.ofNullable(decoderTemplate).ifPresent(builder::decoderTemplate);
  }
}
