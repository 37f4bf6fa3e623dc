/** What other systems wrap a row in. Not API. */
@NullMarked
package io.promptrank.record.envelope;

import org.jspecify.annotations.NullMarked;
