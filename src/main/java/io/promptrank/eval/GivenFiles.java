package io.promptrank.eval;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.rank.GivenCandidate;
import io.promptrank.rank.Inspection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** The formats in which another program's work is given. */
public final class GivenFiles {
  private GivenFiles() {}

  /** Lines of {@code {id, candidates: [[phrase, token index]]}}. */
  public static LinesById<List<GivenCandidate>> candidates(Path file) throws IOException {
    return new LinesById<>(file, line -> each(line, "candidates", GivenFiles::candidate));
  }

  /** Lines of {@code {id, keyphrases}}: strings, or objects with a text and perhaps a score. */
  public static LinesById<Prediction> predictions(Path file) throws IOException {
    return new LinesById<>(
        file, line -> new Prediction(each(line, "keyphrases", GivenFiles::keyphrase), null));
  }

  private static <T> List<T> each(JsonNode line, String field, Function<JsonNode, T> parse) {
    if (!line.path(field).isArray()) {
      throw new IllegalArgumentException("expected an array in the field \"" + field + "\".");
    }
    return line.path(field).valueStream().map(parse).toList();
  }

  private static GivenCandidate candidate(JsonNode pair) {
    JsonNode position = pair.path(1);
    if (!pair.path(0).isTextual() || !position.isInt() || position.intValue() < 0) {
      throw new IllegalArgumentException(
          "a candidate must be a phrase and its token index, as in [\"heat pump\", 4].");
    }
    return new GivenCandidate(pair.path(0).asText(), position.intValue());
  }

  private static Inspection.Scored keyphrase(JsonNode phrase) {
    JsonNode text = phrase.isObject() ? phrase.path("text") : phrase;
    if (!text.isTextual()) {
      throw new IllegalArgumentException(
          "a keyphrase must be a string, or an object with a \"text\".");
    }
    return new Inspection.Scored(text.asText(), phrase.path("score").asDouble(Double.NaN));
  }
}
