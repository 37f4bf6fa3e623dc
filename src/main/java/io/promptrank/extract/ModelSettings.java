package io.promptrank.extract;

import io.promptrank.model.runtime.Hardware;
import io.promptrank.model.store.ModelStore;
import io.promptrank.model.store.SpanWeights;
import org.jspecify.annotations.Nullable;

/**
 * Which models to use, where they run and where they are kept.
 *
 * @param name the language model, or null for the ranking's own
 * @param encoder the span model's base
 */
public record ModelSettings(
    @Nullable String name, String encoder, Hardware hardware, ModelStore store) {
  public static final String DEFAULT_ENCODER = SpanWeights.BASE;

  public ModelSettings(@Nullable String name, Hardware hardware, ModelStore store) {
    this(name, DEFAULT_ENCODER, hardware, store);
  }
}
