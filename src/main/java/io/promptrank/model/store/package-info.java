/** A model's files: the hub, the cache, and the weights in them. Not API. */
@NullMarked
package io.promptrank.model.store;

import org.jspecify.annotations.NullMarked;
