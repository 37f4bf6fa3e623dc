/** A service's topics: finding, creating, filling and reading them. Not API. */
@NullMarked
package io.promptrank.kafka.admin;

import org.jspecify.annotations.NullMarked;
