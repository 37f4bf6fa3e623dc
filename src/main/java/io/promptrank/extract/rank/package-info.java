/** Signals to scores, by the paper's formula or by fitted weights; scores to a list. Not API. */
@NullMarked
package io.promptrank.extract.rank;

import org.jspecify.annotations.NullMarked;
