package io.promptrank.model;

import java.io.IOException;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The engines that the user would accept.
 *
 * @param preferred the one to use, if it works here
 * @param fallback the one to use otherwise; the same, to fail instead
 */
public record Hardware(Engine preferred, Engine fallback) {
  private static final Logger LOG = LoggerFactory.getLogger(Hardware.class);

  /**
   * The engine to use.
   *
   * @throws IOException if CUDA is required and missing; the message has the cause
   */
  public Engine choose() throws IOException {
    Optional<String> obstacle = preferred == Engine.CUDA ? Cuda.obstacle() : Optional.empty();
    if (obstacle.isEmpty()) {
      return preferred;
    }
    if (fallback == Engine.CUDA) {
      throw new IOException("CUDA cannot be used: " + obstacle.get() + " Or use --device cpu.");
    }
    // Whoever built for a GPU expects one.
    (Cuda.isBuiltIn() ? LOG.atWarn() : LOG.atInfo())
        .log("The CPU is used, since {}", obstacle.get());
    return fallback;
  }
}
