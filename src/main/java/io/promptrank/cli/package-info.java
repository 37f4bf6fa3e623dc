/**
 * The command line. Not API.
 *
 * <p>A command is a {@code Callable} of its exit status, and writes only through its {@code
 * Terminal}. It throws {@code UsageException} for wrong usage, and {@code IOException} with a
 * one-line message for a failure that the user can mend. The text of the help is in {@code
 * help.properties}.
 */
@NullMarked
package io.promptrank.cli;

import org.jspecify.annotations.NullMarked;
