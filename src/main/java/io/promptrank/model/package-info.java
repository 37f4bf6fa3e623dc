/**
 * Models: their files, their ONNX graphs, their tokenizers and their sessions. Only this package
 * knows ONNX Runtime. Not API.
 */
@NullMarked
package io.promptrank.model;

import org.jspecify.annotations.NullMarked;
