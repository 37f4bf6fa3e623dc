/**
 * How Kafka's clients are set up, and reading with them. Here and in the packages beside it, a
 * failure that an operator can mend is an {@link java.io.IOException} whose message is one line.
 * Not API.
 */
@NullMarked
package io.promptrank.kafka.client;

import org.jspecify.annotations.NullMarked;
