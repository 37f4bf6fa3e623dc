/**
 * The library's front door: {@link io.promptrank.KeyphraseExtractor}. This package, {@code
 * document} and {@code stream} are the API.
 */
@NullMarked
package io.promptrank;

import org.jspecify.annotations.NullMarked;
