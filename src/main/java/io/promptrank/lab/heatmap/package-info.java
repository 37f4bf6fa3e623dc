/**
 * Analyses to one page of HTML, by the template {@code page.peb}. The engine escapes whatever comes
 * from a document. Not API.
 */
@NullMarked
package io.promptrank.lab.heatmap;

import org.jspecify.annotations.NullMarked;
