/**
 * A document's fields to prose, sentences and words. Every character keeps its offsets in the field
 * that it came from. Not API.
 */
@NullMarked
package io.promptrank.extract.text;

import org.jspecify.annotations.NullMarked;
