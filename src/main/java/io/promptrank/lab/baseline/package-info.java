/**
 * The methods that the PromptRank paper compares itself with. They are no rankings of the service.
 * Not API.
 */
@NullMarked
package io.promptrank.lab.baseline;

import org.jspecify.annotations.NullMarked;
