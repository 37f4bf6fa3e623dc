package io.promptrank.model.runtime;

import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** Adds up where an extractor's time goes. Thread-safe. */
public final class WorkMetrics {
  /** What is left of a document's time goes to candidates, signals, tokenizing and picking. */
  public enum Stage {
    /** Markup and language detection. */
    READ,
    TAG,
    /** The span model. */
    SPANS,
    /** On a GPU, the decoder's time includes it. */
    ENCODE,
    DECODE,
    EMBED
  }

  private final AtomicLongArray nanos = new AtomicLongArray(Stage.values().length);
  private final LongAdder multiplyAdds = new LongAdder();

  private final LongAdder runs = new LongAdder();
  private final LongAdder runDocuments = new LongAdder();
  private final LongAdder documentNanos = new LongAdder();
  private final LongAdder decoderBatches = new LongAdder();
  private final LongAdder decoderTokens = new LongAdder();

  private static final ThreadLocal<Long> WAITED = ThreadLocal.withInitial(() -> 0L);

  /** Times all the work on one document, stages included, for as long as it has a core. */
  public <T> T document(Supplier<T> work) {
    WAITED.remove();
    return timed(work, taken -> documentNanos.add(taken - WAITED.get()));
  }

  public <T> T time(Stage stage, Supplier<T> work) {
    return timed(work, taken -> nanos.addAndGet(stage.ordinal(), taken));
  }

  private static <T> T timed(Supplier<T> work, LongConsumer total) {
    long start = System.nanoTime();
    try {
      return work.get();
    } finally {
      total.accept(System.nanoTime() - start);
    }
  }

  void multiplied(long count) {
    multiplyAdds.add(count);
  }

  void ran(int documents, long count) {
    runs.increment();
    runDocuments.add(documents);
    multiplied(count);
  }

  /** The calling thread's document was without a core for so long. */
  public void waited(long taken) {
    WAITED.set(WAITED.get() + taken);
  }

  /** Runs of the span model or of the language model's encoder. */
  public long runs() {
    return runs.sum();
  }

  /** The documents, or windows of them, in those runs. */
  public long runDocuments() {
    return runDocuments.sum();
  }

  void decoded(int tokens) {
    decoderBatches.increment();
    decoderTokens.add(tokens);
  }

  public long documentNanos() {
    return documentNanos.sum();
  }

  public long decoderBatches() {
    return decoderBatches.sum();
  }

  public long decoderTokens() {
    return decoderTokens.sum();
  }

  /** Over all threads. */
  public long nanos(Stage stage) {
    return nanos.get(stage.ordinal());
  }

  /** Those of the language and span models' products with their weights. */
  public long multiplyAdds() {
    return multiplyAdds.sum();
  }
}
