/** The flags that commands share, and the settings that they make. Not API. */
@NullMarked
package io.promptrank.cli.options;

import org.jspecify.annotations.NullMarked;
