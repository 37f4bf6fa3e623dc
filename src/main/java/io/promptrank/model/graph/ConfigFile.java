package io.promptrank.model.graph;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.model.store.ModelUnavailableException;
import java.io.IOException;

/** A model's {@code config.json}. {@code advice} ends a refusal. */
record ConfigFile(JsonNode json, String model, String advice) {
  ConfigFile(JsonNode json, String model) {
    this(json, model, "Choose a T5, Flan-T5 or BART model, such as google-t5/t5-base.");
  }

  /** A count that the model cannot do without. */
  int size(String name) throws IOException {
    int size = json.path(name).asInt();
    if (size < 1) {
      throw refusal("has no " + name + " in its config.json");
    }
    return size;
  }

  int token(String name, int usual) throws IOException {
    int token = json.path(name).asInt(usual);
    if (token < 0 || token >= size("vocab_size")) {
      throw refusal("sets " + name + " outside its vocabulary");
    }
    return token;
  }

  Activation activation(String name) throws IOException {
    return switch (name) {
      case "relu" -> Activation.RELU;
      case "gelu" -> Activation.GELU;
      case "gelu_new", "gelu_pytorch_tanh" -> Activation.TANH_GELU;
      default -> throw refusal("has the activation " + name);
    };
  }

  IOException refusal(String reason) {
    return new ModelUnavailableException("%s %s. %s", model, reason, advice);
  }
}
