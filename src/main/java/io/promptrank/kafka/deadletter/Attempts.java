package io.promptrank.kafka.deadletter;

import io.promptrank.kafka.client.TopicRecord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One owner's part in a partition's {@link AttemptLog}. Thread-safe. */
public final class Attempts {
  /** With the longest name of a topic, these fit a broker's 4096 bytes of metadata. */
  private static final int DEATHS_KEPT = 12;

  private final AttemptLog log;
  private final int partition;
  private final boolean followsDeath;
  private final List<String> deaths;
  private String inHand = "";

  /** Takes over the partition, and counts a death against any record that was in hand. */
  public Attempts(AttemptLog log, int partition) {
    this.log = log;
    this.partition = partition;
    AttemptLog.Note last = log.read(partition).orElse(AttemptLog.Note.CLOSED);
    this.followsDeath = last.open();
    this.deaths = new ArrayList<>(last.deaths());
    if (!last.inHand().isEmpty()) {
      deaths.add(last.inHand());
      deaths.subList(0, Math.max(0, deaths.size() - DEATHS_KEPT)).clear();
    }
    write(true);
  }

  /** Whether the last owner never let go. */
  public boolean followsDeath() {
    return followsDeath;
  }

  public synchronized int deathsWith(TopicRecord record) {
    return Collections.frequency(deaths, name(record));
  }

  /** From now on, a death counts against this record. */
  public synchronized void take(TopicRecord record) {
    inHand = name(record);
    write(true);
  }

  /** From now on, a death counts against none. */
  public synchronized void release() {
    if (!inHand.isEmpty()) {
      inHand = "";
      write(true);
    }
  }

  /** It had an outcome, so the deaths were not its doing. */
  public synchronized void acquit(TopicRecord record) {
    deaths.removeIf(name(record)::equals);
  }

  public synchronized void letGo() {
    inHand = "";
    write(false);
  }

  private void write(boolean open) {
    log.write(partition, new AttemptLog.Note(open, inHand, deaths));
  }

  /** The size tells it from a record at the same place in a topic that was made again. */
  private static String name(TopicRecord record) {
    return record.position() + "/" + record.size();
  }
}
