/** Which language a text is in, and which of its sentences are in another. Not API. */
@NullMarked
package io.promptrank.extract.language.detect;

import org.jspecify.annotations.NullMarked;
