package io.promptrank.lab.labels;

/** Hears how a pass over documents is going. */
public interface Reporter {
  /** {@code total} may be {@link LabelledData#UNKNOWN}. */
  void documents(String task, long done, long total);

  /** Something that the user should know, and that stops nothing. */
  void warn(String message);
}
