/** The meters of a process, with or without Kafka. Not API. */
@NullMarked
package io.promptrank.metrics;

import org.jspecify.annotations.NullMarked;
