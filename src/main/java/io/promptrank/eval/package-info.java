/** Measures keyphrases against labels. Not API. */
@NullMarked
package io.promptrank.eval;

import org.jspecify.annotations.NullMarked;
