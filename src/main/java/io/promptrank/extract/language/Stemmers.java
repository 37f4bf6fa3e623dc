package io.promptrank.extract.language;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.lang3.function.Failable;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.ar.ArabicNormalizationFilter;
import org.apache.lucene.analysis.ar.ArabicStemFilter;
import org.apache.lucene.analysis.bg.BulgarianStemFilter;
import org.apache.lucene.analysis.bn.BengaliNormalizationFilter;
import org.apache.lucene.analysis.bn.BengaliStemFilter;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.cz.CzechStemFilter;
import org.apache.lucene.analysis.de.GermanLightStemFilter;
import org.apache.lucene.analysis.el.GreekLowerCaseFilter;
import org.apache.lucene.analysis.el.GreekStemFilter;
import org.apache.lucene.analysis.es.SpanishPluralStemFilter;
import org.apache.lucene.analysis.fa.PersianNormalizationFilter;
import org.apache.lucene.analysis.fa.PersianStemFilter;
import org.apache.lucene.analysis.gl.GalicianMinimalStemFilter;
import org.apache.lucene.analysis.hi.HindiNormalizationFilter;
import org.apache.lucene.analysis.hi.HindiStemFilter;
import org.apache.lucene.analysis.hu.HungarianLightStemFilter;
import org.apache.lucene.analysis.it.ItalianLightStemFilter;
import org.apache.lucene.analysis.lv.LatvianStemFilter;
import org.apache.lucene.analysis.no.NorwegianLightStemFilter;
import org.apache.lucene.analysis.pattern.PatternReplaceFilter;
import org.apache.lucene.analysis.pt.PortugueseMinimalStemFilter;
import org.apache.lucene.analysis.ru.RussianLightStemFilter;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.sv.SwedishLightStemFilter;
import org.apache.lucene.analysis.te.TeluguStemFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/**
 * Lucene's stemmers, by language. Where it has several, the one that takes off little but
 * inflection is chosen, since the words of one stem become one keyphrase.
 */
public final class Stemmers {
  private static final Map<String, UnaryOperator<TokenStream>> FILTERS =
      Map.ofEntries(
          row("ar", in -> new ArabicStemFilter(new ArabicNormalizationFilter(in))),
          row("bg", BulgarianStemFilter::new),
          row("bn", in -> new BengaliStemFilter(new BengaliNormalizationFilter(in))),
          row("ca", in -> new SnowballFilter(in, "Catalan")),
          row("cs", CzechStemFilter::new),
          row("da", in -> new SnowballFilter(in, "Danish")),
          row("de", GermanLightStemFilter::new),
          row("el", in -> new GreekStemFilter(new GreekLowerCaseFilter(in))),
          row("es", SpanishPluralStemFilter::new),
          row("et", in -> new SnowballFilter(in, "Estonian")),
          row("eu", in -> new SnowballFilter(in, "Basque")),
          row(
              "fa",
              in ->
                  new PersianStemFilter(
                      new PersianNormalizationFilter(new ArabicNormalizationFilter(in)))),
          row("fi", in -> new SnowballFilter(in, "Finnish")),
          row("ga", in -> new SnowballFilter(in, "Irish")),
          row("gl", GalicianMinimalStemFilter::new),
          row("hi", in -> new HindiStemFilter(new HindiNormalizationFilter(in))),
          row("hr", in -> new SnowballFilter(in, "Serbian")),
          row("hu", HungarianLightStemFilter::new),
          row("hy", in -> new SnowballFilter(in, "Armenian")),
          row("it", ItalianLightStemFilter::new),
          row("lt", in -> new SnowballFilter(in, "Lithuanian")),
          row("lv", LatvianStemFilter::new),
          row("nb", NorwegianLightStemFilter::new),
          row("ne", in -> new SnowballFilter(in, "Nepali")),
          row("nl", in -> new SnowballFilter(in, "Dutch")),
          row("no", NorwegianLightStemFilter::new),
          row("pt", PortugueseMinimalStemFilter::new),
          row("ro", in -> new SnowballFilter(in, "Romanian")),
          row("ru", RussianLightStemFilter::new),
          row("sr", in -> new SnowballFilter(in, "Serbian")),
          row("sv", SwedishLightStemFilter::new),
          row("ta", in -> new SnowballFilter(in, "Tamil")),
          row("te", TeluguStemFilter::new),
          row("tr", in -> new SnowballFilter(in, "Turkish")));

  /**
   * Across documents, Arabic's endings tell too much apart: "sea" and "Bahrain", "bear" and
   * "Dubai".
   */
  private static final Map<String, UnaryOperator<String>> FOR_GROUPS =
      Map.of(
          "ar",
          of(
              in ->
                  new ArabicNormalizationFilter(
                      new PatternReplaceFilter(
                          in, Pattern.compile("^(?:[وبكف]?ال|لل)(?=..)"), "", false))));

  private Stemmers() {}

  private static Map.Entry<String, UnaryOperator<TokenStream>> row(
      String code, UnaryOperator<TokenStream> filter) {
    return Map.entry(code, filter);
  }

  public static boolean has(String code) {
    return FILTERS.containsKey(code);
  }

  /** From a word in lower case to its stem, or to itself where there is no stemmer. Thread-safe. */
  static UnaryOperator<String> of(String code) {
    UnaryOperator<TokenStream> filter = FILTERS.get(code);
    return filter == null ? word -> word : of(filter);
  }

  /** A lighter one for groups, where a language needs it. */
  static Optional<UnaryOperator<String>> forGroups(String code) {
    return Optional.ofNullable(FOR_GROUPS.get(code));
  }

  private static UnaryOperator<String> of(UnaryOperator<TokenStream> filter) {
    Analyzer analyzer =
        new Analyzer() {
          @Override
          protected TokenStreamComponents createComponents(String field) {
            KeywordTokenizer whole = new KeywordTokenizer();
            return new TokenStreamComponents(whole, filter.apply(whole));
          }
        };
    return word -> Failable.get(() -> stem(analyzer, word));
  }

  private static String stem(Analyzer analyzer, String word) throws IOException {
    try (TokenStream stream = analyzer.tokenStream("", word)) {
      CharTermAttribute stem = stream.addAttribute(CharTermAttribute.class);
      stream.reset();
      return stream.incrementToken() && stem.length() > 0 ? stem.toString() : word;
    }
  }
}
