package io.promptrank.lab.labels;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import opennlp.tools.stemmer.snowball.SnowballStemmer;
import org.apache.commons.lang3.EnumUtils;

/**
 * The form in which a phrase is compared with a label: its words in lower case, each stemmed.
 * English has Porter's stemmer, as in the paper, and another language has Snowball's or none. For
 * one thread.
 */
public final class Stems {
  private static final Pattern SPACE = Pattern.compile("(?U)\\s+");
  private static final Pattern SPACE_OR_HYPHEN = Pattern.compile("(?U)[\\s-]+");

  private final Pattern between;
  private final UnaryOperator<String> stemmer;

  private Stems(Pattern between, UnaryOperator<String> stemmer) {
    this.between = between;
    this.stemmer = stemmer;
  }

  /** For a language's ISO 639 code. */
  public static Stems in(String language) {
    if (language.equals("en")) {
      return new Stems(SPACE, NltkPorter::ofWord);
    }
    String name = Locale.forLanguageTag(language).getDisplayLanguage(Locale.ENGLISH);
    SnowballStemmer.ALGORITHM algorithm =
        EnumUtils.getEnumIgnoreCase(SnowballStemmer.ALGORITHM.class, name);
    SnowballStemmer snowball = algorithm == null ? null : new SnowballStemmer(algorithm);
    return new Stems(
        SPACE_OR_HYPHEN, word -> snowball == null ? word : snowball.stem(word).toString());
  }

  /** For "Neural Networks", {@code neural network}. */
  public String of(String phrase) {
    return between
        .splitAsStream(
            Normalizer.normalize(phrase, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replace('’', '\''))
        .filter(word -> !word.isEmpty())
        .map(stemmer)
        .collect(joining(" "));
  }

  public Set<String> ofAll(Collection<String> phrases) {
    return phrases.stream().map(this::of).collect(Collectors.toUnmodifiableSet());
  }
}
