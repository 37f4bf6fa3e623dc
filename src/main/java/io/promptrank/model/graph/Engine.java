package io.promptrank.model.graph;

import java.time.Duration;
import java.util.Locale;

/** Where the language model runs, and in what arithmetic. */
public enum Engine {
  INT8(160),
  FP32(160),
  /** In fp32, since T5 overflows fp16. */
  CUDA(2200);

  // Multiply-adds a millisecond, with attention and the sentence model to be paid for too.
  private static final long SLOW_INT8 = 60_000_000;
  private static final long SLOW_FP32 = 20_000_000;

  private final int microBatchNodes;

  Engine(int microBatchNodes) {
    this.microBatchNodes = microBatchNodes;
  }

  /**
   * The most nodes for one call of the decoder. On a CPU, that is enough rows to repay reading the
   * weights, and few enough to keep attention among them cheap. On a GPU each call runs the encoder
   * too, so one holds all that a document may ask.
   */
  public int microBatchNodes() {
    return microBatchNodes;
  }

  public Batching batching() {
    return this == CUDA ? Batching.PADDED : Batching.LOOPED;
  }

  /** What so many multiply-adds take on a slow core. */
  public Duration slowestTime(long products) {
    return Duration.ofMillis(products / (this == FP32 ? SLOW_FP32 : SLOW_INT8));
  }

  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
