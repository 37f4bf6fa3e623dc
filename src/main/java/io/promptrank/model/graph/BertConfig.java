package io.promptrank.model.graph;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.SpanWeights;
import java.io.IOException;

/** The size of a BERT encoder, which the span model is built on. */
public record BertConfig(
    int width, int heads, int feedForwardWidth, int layers, int vocabulary, float epsilon) {
  /** Reads a {@code config.json}, and refuses any other architecture. */
  public static BertConfig of(ModelFiles files) throws IOException {
    JsonNode json = ModelFiles.json(files.file("config.json"));
    String type = json.path("model_type").asText("unknown");
    ConfigFile config =
        new ConfigFile(
            json, files.label(), "Give --encoder a BERT model, such as " + SpanWeights.BASE + ".");
    if (!type.equals("bert")) {
      throw config.refusal("is a model of type " + type);
    }
    return new BertConfig(
        config.size("hidden_size"),
        config.size("num_attention_heads"),
        config.size("intermediate_size"),
        config.size("num_hidden_layers"),
        config.size("vocab_size"),
        (float) json.path("layer_norm_eps").asDouble(1e-12));
  }

  /** With no more than so many of the lowest layers. */
  public BertConfig upTo(int most) {
    return new BertConfig(
        width, heads, feedForwardWidth, Math.min(layers, most), vocabulary, epsilon);
  }

  int headWidth() {
    return width / heads;
  }

  /** Multiply-adds with weights. */
  public long products(int tokens) {
    return (long) tokens * layers * width * (4L * width + 2L * feedForwardWidth);
  }
}
