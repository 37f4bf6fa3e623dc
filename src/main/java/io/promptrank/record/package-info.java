/**
 * A record in, one outcome out. Not API.
 *
 * <p>Here and in the packages below, no message quotes a document: the most it gives is the names
 * of its fields.
 */
@NullMarked
package io.promptrank.record;

import org.jspecify.annotations.NullMarked;
