/** Graphs and tokenizers, loaded and run. Not API. */
@NullMarked
package io.promptrank.model.runtime;

import org.jspecify.annotations.NullMarked;
