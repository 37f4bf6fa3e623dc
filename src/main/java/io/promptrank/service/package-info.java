/**
 * The running program: its life cycle, its connection to a cluster, its topics and the embedded
 * broker. A failure that an operator can mend is an {@link java.io.IOException} whose message is
 * one line. Not API.
 */
@NullMarked
package io.promptrank.service;

import org.jspecify.annotations.NullMarked;
