/** Tagged words to phrases. Not API. */
@NullMarked
package io.promptrank.candidate;

import org.jspecify.annotations.NullMarked;
