package io.promptrank.model.graph;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.model.graph.Tensor.Longs;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * BART.
 *
 * @param embeddingScale what a token's embedding is multiplied by
 */
record BartConfig(
    Dimensions size,
    Activation activation,
    float embeddingScale,
    int startToken,
    int beginToken,
    int endToken)
    implements Architecture {

  static BartConfig of(ConfigFile config) throws IOException {
    JsonNode json = config.json();
    int width = config.size("d_model");
    int heads = config.size("encoder_attention_heads");
    if (heads != config.size("decoder_attention_heads")) {
      throw config.refusal("has different numbers of heads in its encoder and its decoder");
    }
    if (config.size("max_position_embeddings") < Architecture.MAX_SOURCE_TOKENS) {
      throw config.refusal("reads fewer than " + Architecture.MAX_SOURCE_TOKENS + " tokens");
    }
    return new BartConfig(
        new Dimensions(
            width,
            heads,
            width / heads,
            2 * config.size("encoder_ffn_dim"),
            config.size("encoder_layers"),
            config.size("decoder_layers"),
            config.size("vocab_size")),
        config.activation(json.path("activation_function").asText("gelu")),
        json.path("scale_embedding").asBoolean() ? (float) Math.sqrt(width) : 1,
        config.token("decoder_start_token_id", 2),
        config.token("bos_token_id", 0),
        config.token("eos_token_id", 2));
  }

  @Override
  public int[] opening() {
    return new int[] {beginToken};
  }

  @Override
  public Layers layers(LayerBuilder builder, Attention attention) {
    return new BartLayers(this, builder, attention);
  }

  @Override
  public Map<String, Longs> sourceInputs(Rows rows) {
    return Map.of(BartLayers.PLACES, rows.places());
  }

  @Override
  public Map<String, Longs> treeInputs(List<int[]> parents, Batching batching) {
    Forest tree = new Forest(parents, batching);
    return Map.of(
        BartLayers.DEPTHS, tree.depths(), BartLayers.HIDDEN, tree.pairs(distance -> 0, 1));
  }
}
