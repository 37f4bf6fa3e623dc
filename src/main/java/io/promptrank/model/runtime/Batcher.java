package io.promptrank.model.runtime;

import io.promptrank.model.graph.Engine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the questions of documents in flight into one run of a model. It has no thread and no
 * timer: an asker lets those behind it catch up, and whoever then finds its question unanswered
 * runs the batch. So a lone document never waits. Thread-safe.
 */
final class Batcher<Q, A> {
  /** On a CPU, a text of more rows repays reading the weights by itself. */
  private static final int SHORT_ROWS = 96;

  private static final int CPU_DOCUMENTS = 4;

  /** Of an encoder's run, with padding. */
  static final int ENCODER_ROWS = 16_384;

  /** Each of a decoder's rows has a logit for every token: 0.5 GB in all for T5, and twice over. */
  static final int DECODER_ROWS = 4096;

  /** It bounds attention's memory, to 0.3 GB with twelve heads. */
  private static final int GPU_PAIRS = 6_000_000;

  /** One is packed and unpacked while the other is on the device. */
  private static final int GPU_RUNS = 2;

  private final class Entry {
    final Q question;
    final int texts;
    final int rows;
    boolean taken;
    boolean over;
    @Nullable A answer;

    Entry(Q question, int texts, int rows) {
      this.texts = texts;
      this.question = question;
      this.rows = rows;
    }
  }

  private final boolean gpu;
  private final int gpuRows;
  private final Turns turns;
  private final Function<List<Q>, List<A>> model;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition finished = lock.newCondition();
  private final List<Entry> waiting = new ArrayList<>();
  private int running;

  /**
   * {@code model} gives an answer for each question, in order.
   *
   * @param gpuRows the most in a run on a GPU
   */
  Batcher(Engine engine, int gpuRows, Turns turns, Function<List<Q>, List<A>> model) {
    this.gpu = engine == Engine.CUDA;
    this.gpuRows = gpuRows;
    this.turns = turns;
    this.model = model;
  }

  /**
   * If a batch fails, each of its questions is asked alone, and only the one at fault throws.
   *
   * @param texts how many the question has
   * @param rows those of the longest
   */
  A ask(Q question, int texts, int rows) {
    int most = gpu ? gpuRows : Math.min(CPU_DOCUMENTS, turns.documentsACore());
    if (!gpu && (rows > SHORT_ROWS || most == 1)) {
      return alone(question);
    }
    Entry own = new Entry(question, texts, rows);
    boolean full = locked(() -> waiting.add(own) && waiting.size() >= most);
    if (gpu) {
      turns.giveWay(() -> settle(own, most));
    } else {
      if (!full) {
        turns.giveWay(() -> {});
      }
      List<Entry> batch = locked(() -> own.taken ? List.of() : take(own, most));
      if (!batch.isEmpty()) {
        run(batch);
      } else if (!locked(() -> own.over)) {
        turns.giveWay(() -> settle(own, most));
      }
    }
    A answer = own.answer;
    return answer != null ? answer : alone(question);
  }

  A alone(Q question) {
    return model.apply(List.of(question)).get(0);
  }

  /** Waits until another has run the entry, or until there is room to run it here. */
  private void settle(Entry own, int most) {
    List<Entry> batch =
        locked(
            () -> {
              while (!own.over && (own.taken || running >= GPU_RUNS)) {
                finished.awaitUninterruptibly();
              }
              return own.over ? List.of() : take(own, most);
            });
    if (!batch.isEmpty()) {
      run(batch);
    }
  }

  /** The entry, and those nearest to it in length. */
  private List<Entry> take(Entry own, int most) {
    waiting.remove(own);
    List<Entry> batch = new ArrayList<>(List.of(own));
    long width = own.rows;
    long texts = own.texts;
    waiting.sort(Comparator.comparingInt(other -> Math.abs(other.rows - own.rows)));
    for (Entry other : waiting) {
      width = Math.max(width, other.rows);
      texts += other.texts;
      long rows = width * texts;
      if (batch.size() == most || rows > gpuRows || rows * width > GPU_PAIRS) {
        break;
      }
      batch.add(other);
    }
    batch.forEach(entry -> entry.taken = true);
    waiting.removeIf(entry -> entry.taken);
    running++;
    return batch;
  }

  private void run(List<Entry> batch) {
    try {
      List<A> answers = model.apply(batch.stream().map(entry -> entry.question).toList());
      for (int i = 0; i < batch.size(); i++) {
        batch.get(i).answer = answers.get(i);
      }
    } catch (RuntimeException e) {
      if (batch.size() == 1) {
        throw e;
      }
    } finally {
      lock.lock();
      try {
        batch.forEach(entry -> entry.over = true);
        running--;
        finished.signalAll();
      } finally {
        lock.unlock();
      }
    }
  }

  private <T> T locked(Supplier<T> step) {
    lock.lock();
    try {
      return step.get();
    } finally {
      lock.unlock();
    }
  }
}
