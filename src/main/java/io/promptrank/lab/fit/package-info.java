/** Labelled documents to a ranking's weights. Not API. */
@NullMarked
package io.promptrank.lab.fit;

import org.jspecify.annotations.NullMarked;
