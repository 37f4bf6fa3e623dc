package io.promptrank.extract;

import io.promptrank.extract.rank.Weights;
import io.promptrank.extract.rank.Weights.Method;
import io.promptrank.extract.rank.WeightsJson;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The weights that come with the program. */
public final class ShippedWeights {
  /** A folder of the user's is known by its name alone. */
  private static final Pattern MODELS = Pattern.compile("(?:google-t5/)?(t5-base|t5-small|none)");

  private ShippedWeights() {}

  static boolean existFor(String model) {
    return MODELS.matcher(model).matches();
  }

  /** For a model that has none, they are those without a language model. */
  public static Weights of(Method method, String language, String model) throws IOException {
    Matcher known = MODELS.matcher(model);
    String name = known.matches() ? known.group(1) : Weights.NO_MODEL;
    if (method == Method.TAGGER) {
      return read("language/" + language + "/" + name);
    } else if (method == Method.SPANS || !language.equals("en")) {
      return read("rank/" + Method.SPANS.ranking());
    }
    // They weigh default-1's logit, which means the same with any model.
    Weights english = read("rank/" + method.ranking());
    return new Weights(
        method,
        name,
        language,
        english.first(),
        name.equals(Weights.NO_MODEL) ? english.first() : english.all());
  }

  private static Weights read(String name) throws IOException {
    try (InputStream in = ShippedWeights.class.getResourceAsStream(name + ".json")) {
      return WeightsJson.read(in, name);
    }
  }
}
