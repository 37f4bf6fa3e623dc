package io.promptrank.extract.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import io.promptrank.document.Occurrence;
import java.text.Normalizer;
import java.util.List;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jsoup.parser.Parser;

/** The offsets of every word, and of every run of words, give back a spelling of it. */
class OffsetPropertiesTest {
  private static final int LONGEST_RUN = 4;
  private static final Arbitrary<String> PROSE =
      Arbitraries.of(
          " ", " ", "\n", "\r\n", "\n\n", "\t", "\u00AD", "\u200B", "\uFB01", "e\u0301", "🙂", "𝐀",
          "-", "-\n", "'s", ". ", "C++", "pump", "Heat", " solar ", " wind ", "é", "水");

  @Provide
  Arbitrary<String> unicode() {
    return mixedWithProse(Arbitraries.integers().between(0, 0x1FFFF).map(Character::toString));
  }

  @Provide
  Arbitrary<String> html() {
    return mixedWithProse(
        Arbitraries.of(
            ("<p>,</p>,<b>,</b>,<a href='x y'>,</a>,<br>,<li>,<table>,<td>,</table>,</span>,<nav>,"
                    + "</nav>,<script>x</script>,<!-- x -->,<i hidden>x</i>,<title>,</title>,</body>,"
                    + "<img>,&amp;,&eacute;,&#x1D400;,&nbsp;,&shy;,&#101;,& ,< ,\0")
                .split(",")));
  }

  @Provide
  Arbitrary<String> markdown() {
    return mixedWithProse(
        Arbitraries.of(
            ("*,**,_,`,[,](/1),![x](/2),\n# ,\n- ,\n> ,\n1. ,\n```\n,\n---\n,\n- [x] ,|,\\|,\\_,"
                    + "\n\n|a|b|\n|-|-|\n|,<b>,</b>,<br>,&amp;,&eacute;,  \n")
                .split(",")));
  }

  @Property(seed = "1", tries = 400)
  void inAnyUnicode(@ForAll("unicode") String title, @ForAll("unicode") String text) {
    assertSpellings(title, text, Markup.PLAIN, source -> source);
  }

  @Property(seed = "2", tries = 400)
  void inHtml(@ForAll("html") String title, @ForAll("html") String text) {
    assertSpellings(title, text, Markup.HTML, OffsetPropertiesTest::withoutHtml);
  }

  @Property(seed = "3", tries = 400)
  void inMarkdown(@ForAll("markdown") String title, @ForAll("markdown") String text) {
    assertSpellings(
        title,
        text,
        Markup.MARKDOWN,
        source -> withoutHtml(source).replaceAll("]\\(/1\\)|[*_\\[>\\\\]", ""));
  }

  private static Arbitrary<String> mixedWithProse(Arbitrary<String> other) {
    return Arbitraries.oneOf(PROSE, PROSE, other).list().ofMaxSize(40).map(l -> String.join("", l));
  }

  private static void assertSpellings(
      String title, String text, Markup markup, UnaryOperator<String> withoutMarkup) {
    Prose prose = Prose.read(Document.of(title, text), markup, 1000);
    assertThat(prose.text()).doesNotContainPattern("[\\r\\t\\p{Cf}]|\\s\\s|\\A\\s|\\s\\z");
    for (List<Word> words : Sentences.of(prose, word -> false)) {
      for (int from = 0; from < words.size(); from++) {
        for (int to = from; to < Math.min(words.size(), from + LONGEST_RUN); to++) {
          if (words.get(to).kind() != Word.Kind.LETTERS) {
            break;
          }
          int start = words.get(from).start();
          int end = words.get(to).end();
          Occurrence at = prose.locate(start, end);
          String source =
              (at.field().equals("title") ? title : text).substring(at.start(), at.end());
          String read = prose.text().substring(start, end);
          assertThat(letters(withoutMarkup.apply(source))).isEqualTo(letters(read));
          assertThat(source.strip()).isEqualTo(source);
        }
      }
    }
  }

  private static String withoutHtml(String source) {
    return Parser.unescapeEntities(source.replaceAll("<[^ >][^>]*>", ""), false);
  }

  private static String letters(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKD).replaceAll("[^\\p{L}\\p{N}]", "");
  }
}
