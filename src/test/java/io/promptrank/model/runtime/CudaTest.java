package io.promptrank.model.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ai.onnx.proto.OnnxMl.ModelProto;
import io.promptrank.TestModels;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.graph.Graphs;
import io.promptrank.model.graph.SpanGraph;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.SpanWeights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CudaTest {
  /** Each has an fp32 CUDA kernel at opset 18 in ONNX Runtime's docs/OperatorKernels.md. */
  private static final String KERNELS =
      "Add BiasGelu Cast Concat CumSum Div Expand Gather GatherND Gelu Gemm Identity LogSoftmax"
          + " MultiHeadAttention Relu Reshape Shape SimplifiedLayerNormalization SkipLayerNormalization"
          + " Slice Softmax Sub Sum Transpose Unsqueeze";

  @Test
  void everyOperatorOfTheGpusGraphsHasACudaKernel() throws IOException {
    ModelFiles t5 = TestModels.open(TestModels.SMALL);
    ModelFiles encoder = TestModels.open(SpanWeights.BASE);
    Set<String> operators = new HashSet<>();
    try (LanguageModel model = new GpuGraph().languageModel(t5);
        SpanModel spans = new GpuGraph().spanModel(encoder)) {
      for (Path file :
          List.of(
              t5.derived("onnx-" + model.variant(), into -> {}).resolve(Graphs.WHOLE),
              encoder.derived(spans.variant(), into -> {}).resolve(SpanGraph.FILE))) {
        ModelProto graph = ModelProto.parseFrom(Files.readAllBytes(file));
        assertThat(graph.getOpsetImport(0).getVersion()).isEqualTo(18);
        graph.getGraph().getNodeList().forEach(node -> operators.add(node.getOpType()));
      }
    }
    assertThat(operators).containsExactlyInAnyOrder(KERNELS.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      false | 1 12 10 9 |
      true  | 1 13 10 9 |
      true  | 1 12 10 9 |
      false | 12 10 9   | libcuda.so.1 cannot be loaded. Install NVIDIA's driver
      false | 1 12 10   | libcudnn.so.9 cannot be loaded. Install CUDA 12 and cuDNN 9
      true  | 1 13 10   | libcudnn.so.9 cannot be loaded. Install CUDA 13 and cuDNN 9
      false | 1 13 10 9 | has CUDA 13, and the jar is for 12. Give a runtime for 13 with -Donnxruntime.native.path
      """)
  void theProbeNamesWhatIsMissing(boolean ownRuntime, String versions, String expected) {
    Optional<String> obstacle =
        Cuda.missingLibraries(
            ownRuntime,
            library -> List.of(versions.split(" ")).contains(library.replaceAll(".*\\.", "")));

    if (expected == null) {
      assertThat(obstacle).isEmpty();
    } else {
      assertThat(obstacle.orElseThrow()).contains(expected);
    }
  }

  @Test
  void withoutAGpuAutoFallsBackAndCudaNamesTheCause() throws IOException {
    Hardware auto = Hardware.AUTO;
    Hardware cuda = new Hardware(Hardware.Device.CUDA, Hardware.Precision.AUTO);
    if (Cuda.isBuiltIn() && Cuda.obstacle().isEmpty()) {
      assertThat(auto.choose()).isEqualTo(cuda.choose()).isEqualTo(Engine.CUDA);
    } else {
      assertThat(auto.choose()).isEqualTo(Engine.INT8);
      assertThatThrownBy(cuda::choose)
          .hasMessageStartingWith("CUDA cannot be used: ")
          .hasMessageFindingMatch(Cuda.isBuiltIn() ? "libcu|could not start" : "mvn -Pgpu package");
    }
  }
}
