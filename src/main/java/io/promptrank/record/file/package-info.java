/** Files, cut into records. Not API. */
@NullMarked
package io.promptrank.record.file;

import org.jspecify.annotations.NullMarked;
