package io.promptrank.model.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import io.promptrank.TestModels;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.graph.Graphs;
import io.promptrank.model.store.ModelFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CudaTest {
  /** Each has an fp32 CUDA kernel at opset 18 in ONNX Runtime's docs/OperatorKernels.md. */
  private static final String KERNELS =
      "Add Concat Gather GatherND Gemm Identity LogSoftmax MultiHeadAttention Relu Shape"
          + " SimplifiedLayerNormalization Slice Squeeze Unsqueeze";

  @Test
  void everyOperatorOfTheGpusGraphHasACudaKernel() throws IOException {
    ModelFiles files = TestModels.open(TestModels.SMALL);
    Path folder;
    try (LanguageModel model = GpuGraph.onCpu(files, Turns.NONE, new WorkMetrics())) {
      folder = files.derived("onnx-" + model.variant(), into -> {});
    }
    ModelProto model = ModelProto.parseFrom(Files.readAllBytes(folder.resolve(Graphs.WHOLE)));
    assertThat(model.getOpsetImport(0).getVersion()).isEqualTo(18);
    assertThat(model.getGraph().getNodeList().stream().map(NodeProto::getOpType).distinct())
        .containsExactlyInAnyOrder(KERNELS.split(" "));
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
