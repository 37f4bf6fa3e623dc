/** The questions that scorers put to the models, and their answers. Not API. */
@NullMarked
package io.promptrank.extract.score.query;

import org.jspecify.annotations.NullMarked;
