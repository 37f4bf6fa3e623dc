package io.promptrank.model.graph;

import io.promptrank.model.graph.Attention.Memory;
import io.promptrank.model.graph.Tensor.Longs;
import io.promptrank.model.store.ModelFiles;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** A family of encoder-decoder models, in the size that a {@code config.json} gives. */
public sealed interface Architecture permits T5Config, BartConfig {
  /** The most tokens that the encoder reads, as in training. */
  int MAX_SOURCE_TOKENS = 512;

  /** The encoder and the decoder, to be added to a graph. */
  interface Layers {
    /** What each layer of the decoder attends to. */
    List<Memory> encode(String embeddings, String tokens) throws IOException;

    /** The state of each node of a tree, given as {@code tokens} and its {@link #treeInputs}. */
    String decode(String embeddings, String tokens, IntFunction<Memory> memory) throws IOException;

    String logits(String states) throws IOException;
  }

  /**
   * Reads a model's {@code config.json}.
   *
   * @throws IOException with its name, for an architecture that cannot be run
   */
  static Architecture of(ModelFiles files) throws IOException {
    ConfigFile config = new ConfigFile(ModelFiles.json(files.file("config.json")), files.label());
    String type = config.json().path("model_type").asText("unknown");
    return switch (type) {
      case "t5" -> T5Config.of(config);
      case "bart" -> BartConfig.of(config);
      default -> throw config.refusal("is a model of type " + type);
    };
  }

  Dimensions size();

  /** The token that the decoder starts from. */
  int startToken();

  /** The tokens that open a text, for the encoder and the decoder alike. */
  int[] opening();

  int endToken();

  Layers layers(LayerBuilder builder, Attention attention);

  /** The encoder's inputs beside its tokens. */
  Map<String, Longs> sourceInputs(Rows rows);

  /** The decoder's inputs that say where each node of some trees stands, and which it may see. */
  Map<String, Longs> treeInputs(List<int[]> parents, Batching batching);
}
