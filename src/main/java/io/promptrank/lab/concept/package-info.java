/** Measures and fits the tagging with a taxonomy. Not API. */
@NullMarked
package io.promptrank.lab.concept;

import org.jspecify.annotations.NullMarked;
