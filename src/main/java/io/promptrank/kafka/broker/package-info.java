/** The embedded broker. Not API. */
@NullMarked
package io.promptrank.kafka.broker;

import org.jspecify.annotations.NullMarked;
