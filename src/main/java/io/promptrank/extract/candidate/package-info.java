/** Tagged words to phrases. Not API. */
@NullMarked
package io.promptrank.extract.candidate;

import org.jspecify.annotations.NullMarked;
