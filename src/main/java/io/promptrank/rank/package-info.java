/**
 * Candidates to ranked keyphrases, and the pipeline that wires every stage before that. Not API.
 */
@NullMarked
package io.promptrank.rank;

import org.jspecify.annotations.NullMarked;
