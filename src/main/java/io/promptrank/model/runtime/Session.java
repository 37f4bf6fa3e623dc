package io.promptrank.model.runtime;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import com.google.common.collect.Maps;
import io.promptrank.model.graph.Tensor;
import io.promptrank.model.graph.Tensor.Longs;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;

/**
 * One graph, loaded. It runs on the calling thread alone, and on many such threads at once: a
 * document on each core is quicker than every core on one document.
 */
final class Session implements AutoCloseable {

  private final OrtEnvironment environment;
  private final Loading<OrtSession> loading;

  /** The loading goes on beside the caller, so that several graphs load side by side. */
  Session(Path graph, boolean cuda) throws IOException {
    NativeLibraries.load();
    environment = environment();
    loading = new Loading<>(graph, Loading.REMAKE, () -> load(graph, cuda));
  }

  private OrtSession load(Path graph, boolean cuda) throws OrtException {
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      environment.setTelemetry(false);
      options.setIntraOpNumThreads(1);
      if (cuda) {
        Cuda.addTo(options);
      }
      // Shapes differ from call to call, so a plan of memory for each would only pile up.
      options.setMemoryPatternOptimization(false);
      return environment.createSession(graph.toString(), options);
    }
  }

  /** Waits until it is loaded, and throws if it cannot be. */
  Session await() throws IOException {
    var unused = loading.await();
    return this;
  }

  static OrtEnvironment environment() {
    return OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
  }

  /**
   * Runs the graph on those of the {@code inputs} that it takes, and on the outputs of an earlier
   * run, if any.
   */
  OrtSession.Result run(Map<String, ? extends Tensor> inputs, OrtSession.Result... earlier) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("The extraction was interrupted.");
    }
    OrtSession session = loading.get();
    Map<String, OnnxTensor> made = new HashMap<>();
    try {
      for (var input : Maps.filterKeys(inputs, session.getInputNames()::contains).entrySet()) {
        made.put(input.getKey(), nativeCopy(input.getValue()));
      }
      Map<String, OnnxTensor> all = new HashMap<>(made);
      for (OrtSession.Result result : earlier) {
        result.forEach(output -> all.put(output.getKey(), (OnnxTensor) output.getValue()));
      }
      return session.run(all);
    } catch (OrtException e) {
      throw new IllegalStateException("ONNX Runtime failed: " + e.getMessage(), e);
    } finally {
      made.values().forEach(OnnxTensor::close);
    }
  }

  private OnnxTensor nativeCopy(Tensor tensor) throws OrtException {
    if (tensor instanceof Longs longs) {
      return OnnxTensor.createTensor(environment, LongBuffer.wrap(longs.values()), longs.shape());
    }
    Tensor.Floats floats = (Tensor.Floats) tensor;
    return OnnxTensor.createTensor(environment, FloatBuffer.wrap(floats.values()), floats.shape());
  }

  /** A copy of an output on the heap. */
  static float[] output(OrtSession.Result result, int index) {
    return ((OnnxTensor) result.get(index)).getFloatBuffer().array();
  }

  /** Runs the graph, and copies its first output to the heap. */
  float[] floats(Map<String, ? extends Tensor> inputs, OrtSession.Result... earlier) {
    try (OrtSession.Result result = run(inputs, earlier)) {
      return output(result, 0);
    }
  }

  @Override
  public void close() {
    loading.close(Session::close);
  }

  private static void close(OrtSession session) {
    try {
      session.close();
    } catch (OrtException e) {
      throw new IllegalStateException("ONNX Runtime failed: " + e.getMessage(), e);
    }
  }
}
