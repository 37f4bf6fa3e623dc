/** The running service: its life cycle, its health and its checks. Not API. */
@NullMarked
package io.promptrank.kafka.service;

import org.jspecify.annotations.NullMarked;
