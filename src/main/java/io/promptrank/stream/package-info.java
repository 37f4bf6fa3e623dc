/**
 * Keyphrases in Kafka Streams. {@link io.promptrank.stream.KeyphraseProcessors} gives a step for
 * your own topology, and {@link io.promptrank.stream.KeyphraseTopology} the service's whole one:
 * documents in, events and dead letters out.
 *
 * <p>In the whole topology, each input has one outcome, and outcomes leave in the order of their
 * partition. Workers may begin on a record as soon as it is polled, but the stream thread waits for
 * each record's own outcome and forwards it before taking the next. So no offset is committed ahead
 * of its outcome.
 *
 * <p>A fault in the data makes a dead letter, and so does a record that fails several times when it
 * is tried alone while a sample document succeeds. Any other failure is the environment's: it ends
 * the stream thread, and the record is read again after a restart.
 */
@NullMarked
package io.promptrank.stream;

import org.jspecify.annotations.NullMarked;
