package io.promptrank.extract.rank;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Lists;
import io.promptrank.extract.score.Evidence;
import io.promptrank.extract.score.Signal;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The file of a fitted ranking's weights, which is made to be read and edited. Format 1 is for
 * {@code default-1}, and format 2 names its ranking.
 */
public final class WeightsJson {

  private static final int WORDS_A_LINE = 4;

  private final String name;

  private WeightsJson(String name) {
    this.name = name;
  }

  /**
   * Reads weights; {@code name} is for messages.
   *
   * @throws IOException with one line for the user
   */
  public static Weights read(InputStream in, String name) throws IOException {
    WeightsJson file = new WeightsJson(name);
    JsonNode json;
    try {
      json = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(in);
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
      throw file.fault("line " + line + " is not JSON");
    }
    Weights.Method method = file.method(json);
    String model = json.path("model").asText();
    if (model.isEmpty()) {
      throw file.fault("model is missing");
    }
    Regression first = file.regression(json, firstPart(method), method);
    String language = json.path("language").asText("en").toLowerCase(Locale.ROOT);
    Weights alone = new Weights(method, model, language, first, first);
    return alone.asksModel()
        ? new Weights(method, model, language, first, file.regression(json, "all", method))
        : alone;
  }

  private Weights.Method method(JsonNode json) throws IOException {
    int format = json.path("format").asInt();
    if (format == 1) {
      return Weights.Method.TAGGER;
    } else if (format != 2) {
      throw fault("this release reads formats 1 and 2, and the file has no such format");
    }
    return Stream.of(Weights.Method.SPANS, Weights.Method.BOTH)
        .filter(known -> known.ranking().equalsIgnoreCase(json.path("ranking").asText()))
        .findFirst()
        .orElseThrow(() -> fault("ranking must be default-2 or spans-1"));
  }

  private static String firstPart(Weights.Method method) {
    return method == Weights.Method.TAGGER ? "text" : "spans";
  }

  private static int columns(Weights.Method method) {
    return method == Weights.Method.TAGGER ? Evidence.COLUMNS_OF_FORMAT_1 : Evidence.COLUMNS;
  }

  private Regression regression(JsonNode json, String part, Weights.Method method)
      throws IOException {
    for (String needed : List.of("signals", "words")) {
      if (!json.path(part).path(needed).isObject()) {
        throw fault(part + "." + needed + " is missing");
      }
    }
    float[][] signals = new float[Signal.ALL.size()][Evidence.COLUMNS];
    for (Map.Entry<String, JsonNode> entry : json.path(part).path("signals").properties()) {
      Signal signal =
          (method == Weights.Method.TAGGER ? Signal.OF_FORMAT_1 : Signal.ALL)
              .stream()
                  .filter(known -> known.code().equalsIgnoreCase(entry.getKey()))
                  .findFirst()
                  .orElseThrow(() -> fault("there is no signal " + entry.getKey()));
      if (!entry.getValue().isArray() || entry.getValue().size() != columns(method)) {
        throw fault(entry.getKey() + " must have " + columns(method) + " numbers");
      }
      for (int column = 0; column < columns(method); column++) {
        signals[signal.ordinal()][column] = number(entry.getKey(), entry.getValue().get(column));
      }
    }
    Map<String, Float> words = new HashMap<>();
    for (Map.Entry<String, JsonNode> entry : json.path(part).path("words").properties()) {
      if (!entry.getKey().matches("\\* \\S+|\\S+ \\*")) {
        throw fault("the word " + entry.getKey() + " must be written as \"* last\" or \"first *\"");
      }
      words.put(entry.getKey().toLowerCase(Locale.ROOT), number(entry.getKey(), entry.getValue()));
    }
    return new Regression(signals, words);
  }

  private float number(String key, JsonNode value) throws IOException {
    if (!value.isNumber() || !Float.isFinite(value.floatValue())) {
      throw fault("a weight of " + key + " is not a number");
    }
    return value.floatValue();
  }

  private IOException fault(String problem) {
    return new IOException(
        "%s cannot be used as a ranking: %s. Make one with promptrank fit."
            .formatted(name, problem));
  }

  /** A signal a line, and the words from the least favoured to the most. */
  public static String write(Weights weights) {
    List<String> parts = new ArrayList<>();
    Weights.Method method = weights.method();
    parts.add("  \"format\": " + (method == Weights.Method.TAGGER ? 1 : 2));
    if (method != Weights.Method.TAGGER) {
      parts.add("  \"ranking\": " + new TextNode(method.ranking()));
    }
    parts.add("  \"model\": " + new TextNode(weights.model()));
    parts.add("  \"language\": " + new TextNode(weights.language()));
    parts.add(write(firstPart(method), weights.first(), columns(method)));
    if (weights.asksModel()) {
      parts.add(write("all", weights.all(), columns(method)));
    }
    return "{\n" + String.join(",\n", parts) + "\n}\n";
  }

  private static String write(String part, Regression regression, int columns) {
    List<String> signals = new ArrayList<>();
    for (Signal signal : Signal.ALL) {
      float[] weights = Arrays.copyOf(regression.signals()[signal.ordinal()], columns);
      if (!Arrays.equals(weights, new float[columns])) {
        signals.add("      \"" + signal.code() + "\": " + Arrays.toString(weights));
      }
    }
    List<String> words =
        new TreeMap<>(regression.words())
            .entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(word -> new TextNode(word.getKey()) + ": " + word.getValue())
                .toList();
    List<String> lines =
        Lists.transform(Lists.partition(words, WORDS_A_LINE), l -> "      " + String.join(", ", l));
    return "  \"%s\": {\n    \"signals\": {\n%s\n    },\n    \"words\": {\n%s\n    }\n  }"
        .formatted(part, String.join(",\n", signals), String.join(",\n", lines));
  }
}
