/**
 * Targets for load-tests/fuzz. Each has {@code fuzzerTestOneInput}, which throws when a reader
 * breaks a promise, and {@code seeds}, the inputs to start from.
 */
@NullMarked
package io.promptrank.fuzz;

import org.jspecify.annotations.NullMarked;
