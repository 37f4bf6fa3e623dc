package io.promptrank.concept;

import org.jspecify.annotations.Nullable;

/** A taxonomy, and the user's own weights for it if there are any. */
public record ConceptSettings(Taxonomy taxonomy, @Nullable ConceptWeights fitted) {}
