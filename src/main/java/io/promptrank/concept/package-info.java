/** Tags a document with the concepts of a taxonomy. Not API. */
@NullMarked
package io.promptrank.concept;

import org.jspecify.annotations.NullMarked;
