/**
 * Avro to JSON trees and back, the framings that name a schema, and the schema registry. Not API.
 *
 * <p>Everything is thread-safe. A fault in a record is an {@code InvalidDocumentException}; a
 * registry that cannot serve is an {@code UncheckedIOException}.
 */
@NullMarked
package io.promptrank.record.avro;

import org.jspecify.annotations.NullMarked;
