/**
 * The command line. Not API.
 *
 * <p>A command is a {@code Callable} of its exit status, and writes only through its {@code
 * Terminal}. It throws {@code ParameterException} for wrong usage, and {@code IOException} with a
 * one-line message for a failure that the user can mend.
 */
@NullMarked
package io.promptrank.cli;

import org.jspecify.annotations.NullMarked;
