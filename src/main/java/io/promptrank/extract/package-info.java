/**
 * A document to its {@link io.promptrank.extract.Analysis}: the pipeline, and the rankings that it
 * runs. It knows nothing of Kafka or of formats. Not API.
 */
@NullMarked
package io.promptrank.extract;

import org.jspecify.annotations.NullMarked;
