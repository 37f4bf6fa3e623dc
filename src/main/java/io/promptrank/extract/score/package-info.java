/**
 * Candidates to signals. A result depends on its document alone, never on what else is in flight.
 * Not API.
 */
@NullMarked
package io.promptrank.extract.score;

import org.jspecify.annotations.NullMarked;
