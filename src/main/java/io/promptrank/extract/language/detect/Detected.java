package io.promptrank.extract.language.detect;

import io.promptrank.extract.text.Prose;

/**
 * A document's language, and the part of it that is in that language.
 *
 * @param language an ISO 639 code, or {@code und} for a script that does not tell the language
 * @param readable the prose less its sentences in other languages; empty if {@code language} is not
 *     supported
 * @param passedOver whether any prose was left out
 */
public record Detected(String language, Prose readable, boolean passedOver) {}
