package io.promptrank.model.runtime;

/** The turns that documents take on the cores, as a model sees them. */
public interface Turns {
  /** Where no document waits for another. */
  Turns NONE =
      new Turns() {
        @Override
        public int documentsACore() {
          return 1;
        }

        @Override
        public void giveWay(Runnable meanwhile) {
          meanwhile.run();
        }
      };

  /** How many are in flight for each core, or 1 if the caller's must not wait for any. */
  int documentsACore();

  /** Leaves the caller's core to others, runs something that waits, and queues for a core again. */
  void giveWay(Runnable meanwhile);
}
