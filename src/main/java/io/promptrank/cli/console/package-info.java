/** The standard streams: results, messages, logs and progress. Not API. */
@NullMarked
package io.promptrank.cli.console;

import org.jspecify.annotations.NullMarked;
