package io.promptrank.http;

/**
 * Bounds the requests in hand, by number and by bytes. Short ones are counted apart, so that long
 * ones cannot shut them out. Thread-safe.
 */
final class Admission {
  /** About 600 words, which the models read in one window. */
  static final int SHORT_BYTES = 4096;

  private final int places;
  private final long room;
  private int shortOnes;
  private int longOnes;
  private long bytes;
  private boolean stopping;

  /** {@code places} are for each of the two kinds, and {@code room} for the bodies of long ones. */
  Admission(int places, long room) {
    this.places = places;
    this.room = room;
  }

  /**
   * One request's share. An upload has no place until it is whole, so a slow one keeps nobody out.
   */
  final class Ticket {
    private long held;
    private boolean entered;
    private boolean isLong;

    /** Refuses a body of this length now, if it would be refused when it had been read. */
    void expect(long length) {
      synchronized (Admission.this) {
        if (length > SHORT_BYTES && (longOnes >= places || bytes + length > room)) {
          throw Problem.busy();
        }
      }
    }

    /** The body has grown to this length. */
    void hold(long length) {
      synchronized (Admission.this) {
        if (length > SHORT_BYTES) {
          if (bytes - held + length > room) {
            throw Problem.busy();
          }
          bytes += length - held;
          held = length;
        }
      }
    }

    /**
     * The body is whole. Unless this throws, the request is accepted.
     *
     * @param waitsForCore it counts as long then, whatever its length
     */
    void enter(boolean waitsForCore) {
      synchronized (Admission.this) {
        requireOpen();
        isLong = waitsForCore || held > 0;
        if ((isLong ? longOnes : shortOnes) >= places) {
          throw Problem.busy();
        }
        entered = true;
        count(1);
      }
    }

    /**
     * Frees the room of an upload that was refused. An accepted request stays until it is answered.
     */
    void withdraw() {
      synchronized (Admission.this) {
        if (!entered) {
          leave();
        }
      }
    }

    void leave() {
      synchronized (Admission.this) {
        count(entered ? -1 : 0);
        bytes -= held;
        held = 0;
        entered = false;
        Admission.this.notifyAll();
      }
    }

    private void count(int change) {
      shortOnes += isLong ? 0 : change;
      longOnes += isLong ? change : 0;
    }
  }

  Ticket ticket() {
    return new Ticket();
  }

  synchronized void requireOpen() {
    if (stopping) {
      throw Problem.unavailable("The service is stopping.");
    }
  }

  synchronized int accepted() {
    return shortOnes + longOnes;
  }

  synchronized boolean isStopping() {
    return stopping;
  }

  synchronized void stop() {
    stopping = true;
  }

  synchronized void awaitEmpty() throws InterruptedException {
    while (accepted() > 0) {
      wait();
    }
  }
}
