/** Measures keyphrases against labels. Not API. */
@NullMarked
package io.promptrank.lab.evaluate;

import org.jspecify.annotations.NullMarked;
