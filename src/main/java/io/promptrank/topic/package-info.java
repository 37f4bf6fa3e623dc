/**
 * What the service and the {@code dlq} commands share: the stored formats of dead letters and
 * retries, and reading a stretch of a partition. Not API.
 */
@NullMarked
package io.promptrank.topic;

import org.jspecify.annotations.NullMarked;
