/** Labelled documents, and how a phrase is matched with a label. Not API. */
@NullMarked
package io.promptrank.lab.labels;

import org.jspecify.annotations.NullMarked;
