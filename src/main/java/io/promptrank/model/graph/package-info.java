/** Weights to ONNX graphs. Not API. */
@NullMarked
package io.promptrank.model.graph;

import org.jspecify.annotations.NullMarked;
