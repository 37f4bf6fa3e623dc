package io.promptrank.model.runtime;

import io.promptrank.model.graph.Engine;
import java.io.IOException;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where the user wants models to run, and in what arithmetic. */
public record Hardware(Device device, Precision precision) {
  public static final Hardware AUTO = new Hardware(Device.AUTO, Precision.AUTO);

  private static final Logger LOG = LoggerFactory.getLogger(Hardware.class);

  public enum Device {
    AUTO,
    CPU,
    CUDA
  }

  public enum Precision {
    AUTO,
    INT8,
    FP32
  }

  public Hardware {
    if (device == Device.CUDA && precision == Precision.INT8) {
      throw new IllegalArgumentException(
          "int8 runs on a CPU only; leave the precision at auto for cuda");
    }
  }

  public Engine onCpu() {
    return precision == Precision.FP32 ? Engine.FP32 : Engine.INT8;
  }

  /**
   * The engine to use.
   *
   * @throws IOException if this machine can run no model, or CUDA is required and missing; the
   *     message has the cause
   */
  public Engine choose() throws IOException {
    NativeLibraries.load();
    if (device == Device.CPU || precision == Precision.INT8) {
      return onCpu();
    }
    Optional<String> obstacle = Cuda.obstacle();
    if (obstacle.isEmpty()) {
      return Engine.CUDA;
    } else if (device == Device.CUDA) {
      throw new IOException("CUDA cannot be used: " + obstacle.get() + " Or use --device cpu.");
    }
    // Whoever built for a GPU expects one.
    (Cuda.isBuiltIn() ? LOG.atWarn() : LOG.atInfo())
        .log("The CPU is used, since {}", obstacle.get());
    return onCpu();
  }
}
