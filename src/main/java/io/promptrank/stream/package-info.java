/**
 * The Kafka Streams topology: documents in, events and dead letters out. The public types are API.
 *
 * <p>Each input has one outcome, and outcomes leave in the order of their partition. Workers may
 * begin on a record as soon as it is polled, but the stream thread waits for each record's own
 * outcome and forwards it before taking the next. So no offset is committed ahead of its outcome.
 *
 * <p>A fault in the data makes a dead letter. Any other exception is a fault in the environment: it
 * ends the stream thread, and the record is read again after a restart.
 */
@NullMarked
package io.promptrank.stream;

import org.jspecify.annotations.NullMarked;
