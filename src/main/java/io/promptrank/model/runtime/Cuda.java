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
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells whether ONNX Runtime can use a GPU here, and if not, why. */
final class Cuda {
  private static final String DRIVER = "libcuda.so.1";
  private static final String CUDNN = "libcudnn.so.9";

  /** Names a folder with a build of the runtime, in place of the jar's. */
  private static final String OWN_RUNTIME = "onnxruntime.native.path";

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
    return (Platform.isLinux()
            ? missingLibraries(System.getProperty(OWN_RUNTIME) != null, Cuda::loads)
            : Optional.<String>empty())
        .or(Cuda::refusal);
  }

  /** The runtime takes seconds to find that out, and names the library only in its native log. */
  static Optional<String> missingLibraries(boolean ownRuntime, Predicate<String> loads) {
    if (!loads.test(DRIVER)) {
      return Optional.of(
          DRIVER + " cannot be loaded. Install NVIDIA's driver, and give any container the GPU.");
    }
    boolean has13 = loads.test("libcudart.so.13");
    int version = ownRuntime && has13 ? 13 : 12;
    List<String> missing =
        Stream.of(
                "libcudart.so." + version,
                "libcublasLt.so." + version,
                "libcublas.so." + version,
                "libcurand.so.10",
                CUDNN)
            .filter(loads.negate())
            .toList();
    String advice =
        has13 && !ownRuntime && missing.contains("libcudart.so.12")
            ? "This machine has CUDA 13, and the jar is for 12. Give a runtime for 13 with -D"
                + OWN_RUNTIME
                + "."
            : "Install CUDA " + version + " and cuDNN 9, or add their folders to LD_LIBRARY_PATH.";
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of(String.join(", ", missing) + " cannot be loaded. " + advice);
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
      String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      return Optional.of("ONNX Runtime could not start it (" + cause + ").");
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
