/**
 * Protobuf to JSON trees, by the schemas that a registry serves. Not API.
 *
 * <p>Everything is thread-safe. A fault in a record is an {@code InvalidDocumentException}.
 */
@NullMarked
package io.promptrank.record.protobuf;

import org.jspecify.annotations.NullMarked;
