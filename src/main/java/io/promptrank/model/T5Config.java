package io.promptrank.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;

/** What {@code config.json} says of a T5 model's shape. */
record T5Config(
    int width,
    int innerWidth,
    int vocabulary,
    int heads,
    int headWidth,
    int encoderLayers,
    int decoderLayers,
    int buckets,
    int maxDistance,
    float epsilon,
    int startToken,
    int endToken) {

  static T5Config read(Path file, String model) throws IOException {
    JsonNode json;
    try {
      json = new ObjectMapper().readTree(file.toFile());
    } catch (JsonProcessingException e) {
      throw new IOException(file + " is not JSON. Fetch the model again.", e);
    }
    String type = json.path("model_type").asText("unknown");
    if (!type.equals("t5")) {
      throw new IOException(
          "%s is a model of type %s. Choose a T5 model, such as google-t5/t5-base."
              .formatted(model, type));
    }
    if (!json.path("feed_forward_proj").asText("relu").equals("relu")
        || !json.path("tie_word_embeddings").asBoolean(true)) {
      throw new IOException(
          model + " has the layers of T5 1.1. Choose an original T5, such as google-t5/t5-base.");
    }
    int layers = json.path("num_layers").asInt();
    return new T5Config(
        json.path("d_model").asInt(),
        json.path("d_ff").asInt(),
        json.path("vocab_size").asInt(),
        json.path("num_heads").asInt(),
        json.path("d_kv").asInt(),
        layers,
        json.path("num_decoder_layers").asInt(layers),
        json.path("relative_attention_num_buckets").asInt(32),
        json.path("relative_attention_max_distance").asInt(128),
        (float) json.path("layer_norm_epsilon").asDouble(1e-6),
        json.path("decoder_start_token_id").asInt(0),
        json.path("eos_token_id").asInt(1));
  }

  /** Multiply-adds with weights, the decoder's cross-attention keys and values included. */
  long encoderProducts(int tokens) {
    long projection = (long) width * heads * headWidth;
    return tokens
        * (encoderLayers * (4 * projection + 2L * width * innerWidth)
            + 2 * projection * decoderLayers);
  }

  /** Multiply-adds with weights, for nodes of which {@code rows} reach the output layer. */
  long decoderProducts(int nodes, int rows) {
    long projection = (long) width * heads * headWidth;
    return (6 * projection + 2L * width * innerWidth) * decoderLayers * nodes
        + (long) rows * width * vocabulary;
  }

  /** The bucket for a key that stands {@code offset} tokens after its query, in the encoder. */
  int encoderBucket(int offset) {
    return (offset > 0 ? buckets / 2 : 0) + bucket(Math.abs(offset), buckets / 2);
  }

  /** The bucket for a key that stands {@code distance} tokens before its query, in the decoder. */
  int decoderBucket(int distance) {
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
