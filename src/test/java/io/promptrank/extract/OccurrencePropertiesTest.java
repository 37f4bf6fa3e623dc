package io.promptrank.extract;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.document.Document;
import io.promptrank.document.Keyphrase;
import io.promptrank.document.Markup;
import io.promptrank.document.Options;
import java.io.IOException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.jsoup.Jsoup;

/** Through every stage, each occurrence's offsets give back a spelling of its phrase. */
class OccurrencePropertiesTest {
  private static KeyphraseExtractor extractor;

  @BeforeContainer
  static void open() throws IOException {
    extractor =
        KeyphraseExtractor.builder()
            .model("none")
            .options(Options.NONE.withTopK(200).withLanguage("en"))
            .build();
  }

  @AfterContainer
  static void close() {
    extractor.close();
  }

  @Provide
  Arbitrary<String> unicode() {
    return among(Arbitraries.integers().between(0, 0x1FFFF).map(Character::toString));
  }

  @Provide
  Arbitrary<String> html() {
    return among(
        Arbitraries.of(
            "<p>", "</p>", "<b>", "</b>", "<li>", "<br>", "&eacute;", "&shy;", "<!-- x -->"));
  }

  @Provide
  Arbitrary<String> markdown() {
    return among(
        Arbitraries.of(
            " **solar** ", " _wind_ ", "\n# ", "\n- ", "\n> ", " [heat](/) ", "&eacute;"));
  }

  @Provide
  Arbitrary<String> french() {
    return among(
            Arbitraries.of(
                " l'", " d’", "qu'", " L'", "'", "1", " de ", " à ", " eau ", " école ", "É", "-",
                "𝒜"))
        .map(text -> "Une vanne. " + text);
  }

  private static Arbitrary<String> among(Arbitrary<String> noise) {
    Arbitrary<String> prose =
        Arbitraries.of(
            " heat pump ",
            " Heat Pumps",
            " heat-pump ",
            " ﬁlter ",
            "com\u00ADputer ",
            " the ",
            " of ",
            " cafe\u0301 ",
            " C++ ",
            "’s ",
            ". ",
            "\r\n",
            "\n\n",
            "🙂");
    return Arbitraries.oneOf(prose, prose, noise)
        .list()
        .ofMaxSize(40)
        .map(p -> "A valve. " + String.join("", p));
  }

  @Property(seed = "1", tries = 200)
  void inAnyUnicode(@ForAll("unicode") String title, @ForAll("unicode") String text) {
    check(title, text, Markup.PLAIN, source -> source);
  }

  @Property(seed = "2", tries = 200)
  void inHtml(@ForAll("html") String title, @ForAll("html") String text) {
    check(title, text, Markup.HTML, source -> Jsoup.parse(source).text());
  }

  @Property(seed = "3", tries = 200)
  void inMarkdown(@ForAll("markdown") String title, @ForAll("markdown") String text) {
    check(title, text, Markup.MARKDOWN, source -> Jsoup.parse(source).text());
  }

  @Property(seed = "4", tries = 200)
  void inFrench(@ForAll("french") String title, @ForAll("french") String text) {
    check(title, text, Options.NONE.withLanguage("fr"), source -> source);
  }

  private static void check(String title, String text, Markup markup, UnaryOperator<String> shown) {
    check(title, text, Options.NONE.withMarkup(markup), shown);
  }

  private static void check(
      String title, String text, Options options, UnaryOperator<String> shown) {
    List<Keyphrase> found = extractor.extract(Document.of(title, text).with(options)).keyphrases();
    assertThat(found).isNotEmpty();
    for (Keyphrase phrase : found) {
      assertThat(phrase.occurrences())
          .map(o -> (o.field().equals("title") ? title : text).substring(o.start(), o.end()))
          .map(source -> letters(shown.apply(source)))
          .containsOnly(letters(phrase.text()));
    }
  }

  /** What a phrase's variants share, given that each plural here ends in s. */
  private static String letters(String phrase) {
    return Normalizer.normalize(phrase, Normalizer.Form.NFKD)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{N}]|s", "");
  }
}
