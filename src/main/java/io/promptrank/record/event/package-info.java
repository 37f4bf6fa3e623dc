/** An event, as it is written and read back. Not API. */
@NullMarked
package io.promptrank.record.event;

import org.jspecify.annotations.NullMarked;
