package io.promptrank.kafka.service;

import io.promptrank.kafka.client.Causes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.KafkaException;

/** Runs tests of a configuration, and reports each as it ends. */
public final class Checkup {
  /** How a test came out. */
  public enum Verdict {
    OK,
    WARN,
    FAIL
  }

  /** Hears of each finding. */
  public interface Report {
    void add(Verdict verdict, String subject, String finding);
  }

  /** Gives what it found, or throws with what to fix. */
  public interface Test {
    String run() throws IOException, InterruptedException, ExecutionException;
  }

  private final Report report;
  private int failures;

  public Checkup(Report report) {
    this.report = report;
  }

  /** Tells whether it passed. */
  public boolean test(String subject, Test test) throws InterruptedException {
    try {
      report.add(Verdict.OK, subject, test.run());
      return true;
    } catch (IOException e) {
      report.add(Verdict.FAIL, subject, String.valueOf(e.getMessage()));
    } catch (ExecutionException | KafkaException | UncheckedIOException e) {
      report.add(Verdict.FAIL, subject, Causes.describe(e) + "." + Causes.advice(e));
    }
    failures++;
    return false;
  }

  void warn(String subject, String finding) {
    report.add(Verdict.WARN, subject, finding);
  }

  public int failures() {
    return failures;
  }
}
