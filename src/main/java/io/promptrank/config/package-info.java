/** Settings from variables and files, with where each came from. Not API. */
@NullMarked
package io.promptrank.config;

import org.jspecify.annotations.NullMarked;
