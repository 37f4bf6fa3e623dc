package io.promptrank.model.graph;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.model.graph.Tensor.Longs;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * T5, in its first form or as version 1.1 and Flan-T5 have it.
 *
 * @param gated whether a second product multiplies the activation
 * @param scaledOutput whether the states are scaled down before the output layer
 */
record T5Config(
    Dimensions size,
    Activation activation,
    boolean gated,
    boolean scaledOutput,
    int buckets,
    int maxDistance,
    float epsilon,
    int startToken,
    int endToken)
    implements Architecture {

  static T5Config of(ConfigFile config) throws IOException {
    JsonNode json = config.json();
    String feedForward = json.path("feed_forward_proj").asText("relu");
    boolean gated = feedForward.startsWith("gated-");
    int layers = config.size("num_layers");
    return new T5Config(
        new Dimensions(
            config.size("d_model"),
            config.size("num_heads"),
            config.size("d_kv"),
            (gated ? 3 : 2) * config.size("d_ff"),
            layers,
            json.path("num_decoder_layers").asInt(layers),
            config.size("vocab_size")),
        config.activation(
            feedForward.equals("gated-gelu") ? "gelu_new" : feedForward.replace("gated-", "")),
        gated,
        // Since version 5, transformers saves the first of these and calls every T5 tied.
        json.path("scale_decoder_outputs")
            .asBoolean(json.path("tie_word_embeddings").asBoolean(true)),
        json.path("relative_attention_num_buckets").asInt(32),
        json.path("relative_attention_max_distance").asInt(128),
        (float) json.path("layer_norm_epsilon").asDouble(1e-6),
        config.token("decoder_start_token_id", 0),
        config.token("eos_token_id", 1));
  }

  @Override
  public int[] opening() {
    return new int[0];
  }

  @Override
  public Layers layers(LayerBuilder builder, Attention attention) {
    return new T5Layers(this, builder, attention);
  }

  @Override
  public Map<String, Longs> sourceInputs(Rows rows) {
    return Map.of();
  }

  /** For each pair of nodes, the bucket of their distance, or one more if it hides the key. */
  @Override
  public Map<String, Longs> treeInputs(List<int[]> parents, Batching batching) {
    return Map.of(
        T5Layers.BUCKETS, new Forest(parents, batching).pairs(this::decoderBucket, buckets));
  }

  /** The bucket for a key that stands {@code offset} tokens after its query, in the encoder. */
  int encoderBucket(int offset) {
    return (offset > 0 ? buckets / 2 : 0) + bucket(Math.abs(offset), buckets / 2);
  }

  /** The bucket for a key that stands {@code distance} tokens before its query, in the decoder. */
  private int decoderBucket(int distance) {
    return bucket(distance, buckets);
  }

  /** Half of the buckets are exact, and the rest widen logarithmically. */
  private int bucket(int distance, int count) {
    int exact = count / 2;
    if (distance < exact) {
      return distance;
    }
    // In floats, as in training: powers of two lie exactly on the buckets' edges.
    float share =
        (float) Math.log((double) distance / exact)
            / (float) Math.log((double) maxDistance / exact);
    return Math.min(count - 1, exact + (int) (share * (count - exact)));
  }
}
