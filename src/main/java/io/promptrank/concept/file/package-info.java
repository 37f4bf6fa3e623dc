/** Reads taxonomies as they are published. Not API. */
@NullMarked
package io.promptrank.concept.file;

import org.jspecify.annotations.NullMarked;
