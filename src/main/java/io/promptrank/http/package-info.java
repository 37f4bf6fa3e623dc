/** Health and metrics over HTTP. Not API. */
@NullMarked
package io.promptrank.http;

import org.jspecify.annotations.NullMarked;
