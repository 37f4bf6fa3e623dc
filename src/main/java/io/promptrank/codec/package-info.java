/**
 * Bytes and files to documents, and events to bytes. Not API.
 *
 * <p>Every public type but {@link io.promptrank.codec.DocumentReader} is thread-safe. No message
 * made here quotes a document: the most it gives is the names of its fields.
 */
@NullMarked
package io.promptrank.codec;

import org.jspecify.annotations.NullMarked;
