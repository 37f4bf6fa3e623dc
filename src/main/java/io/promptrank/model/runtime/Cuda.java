package io.promptrank.model.runtime;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtProvider;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.providers.OrtCUDAProviderOptions;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import io.promptrank.model.graph.Graph;
import java.util.List;
import java.util.Optional;

/** Tells whether ONNX Runtime can use a GPU here, and if not, why. */
final class Cuda {
  private static final String DRIVER = "libcuda.so.1";
  private static final List<String> TOOLKIT =
      List.of("libcudart.so.12", "libcublasLt.so.12", "libcublas.so.12", "libcurand.so.10");

  private Cuda() {}

  /** Whether the runtime is the GPU build, which lists CUDA on any machine. */
  static boolean isBuiltIn() {
    return OrtEnvironment.getAvailableProviders().contains(OrtProvider.CUDA);
  }

  /** The cause and the way out, as the end of a sentence. */
  static Optional<String> obstacle() {
    if (!isBuiltIn()) {
      return Optional.of(
          "this build has no GPU runtime. Build one with: mvn -Pgpu package. For the library, depend on onnxruntime_gpu.");
    }
    return missingLibraries().or(Cuda::refusal);
  }

  /** The runtime takes seconds to find that out, and names the library only in its native log. */
  private static Optional<String> missingLibraries() {
    if (!Platform.isLinux()) {
      return Optional.empty();
    }
    if (!loads(DRIVER)) {
      return Optional.of(
          DRIVER + " cannot be loaded. Install NVIDIA's driver, and give any container the GPU.");
    }
    List<String> missing = TOOLKIT.stream().filter(library -> !loads(library)).toList();
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of(
            String.join(", ", missing)
                + " cannot be loaded. Install CUDA 12, or add its folder to LD_LIBRARY_PATH.");
  }

  private static boolean loads(String library) {
    try {
      NativeLibrary.getInstance(library);
      return true;
    } catch (UnsatisfiedLinkError e) {
      return false;
    }
  }

  /** Only a session shows whether there is a device that the driver can serve. */
  private static Optional<String> refusal() {
    Graph graph = new Graph();
    graph.output("y", graph.apply("Relu", graph.input("x", DataType.FLOAT)));
    OrtEnvironment environment = Session.environment();
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      addTo(options);
      environment.createSession(graph.bytes(), options).close();
      UnpackedLibraries.deleteRuntime();
      return Optional.empty();
    } catch (OrtException e) {
      return Optional.of("ONNX Runtime could not start it (" + Session.firstLine(e) + ").");
    }
  }

  static void addTo(OrtSession.SessionOptions options) throws OrtException {
    try (OrtCUDAProviderOptions cuda = new OrtCUDAProviderOptions()) {
      // TF32, the default, keeps only ten bits of each number.
      cuda.add("use_tf32", "0");
      options.addCUDA(cuda);
    }
  }
}
