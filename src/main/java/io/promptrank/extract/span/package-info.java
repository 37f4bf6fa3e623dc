/** The span model's reading of a text, which finds candidates and scores them. Not API. */
@NullMarked
package io.promptrank.extract.span;

import org.jspecify.annotations.NullMarked;
