/** Dead letters from start to end: their stored format, listing, replay and retries. Not API. */
@NullMarked
package io.promptrank.kafka.deadletter;

import org.jspecify.annotations.NullMarked;
