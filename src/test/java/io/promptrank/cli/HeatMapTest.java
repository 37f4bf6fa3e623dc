package io.promptrank.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeatMapTest {
  private static final String INPUT =
      """
      {"id": "labelled", "title": "Heat pumps 😀", "shop": "north", "text": "A heat pump warms a house. Heat pumps need a pump. Bills (for power) fall.", "notes": "Fit the heat pump outdoors.", "tags": "Heat Pumps; heat pump; warm; power; gas boiler", "options": {"top_k": 1}}
      {"id": "nested", "text": "The solar panel cost is low.", "options": {"vocabulary": ["solar panel", "panel cost", "panel"], "boost_phrases": ["solar panel"]}}
      {"id": "<i>plain</i>", "text": "Use <script>alert(1)</script> & <img src=x> tags.\\u001b", "options": {"markup": "plain"}}
      {"id": "broken", "text": "Cut sho
      {"id": "html", "text": "<p>A <b>tidal</b> turbine.</p>\\r\\n<script>alert(2)</script>", "tags": [{}]}
      {"id": "mixed", "text": "The grid is old and it needs work. الألواح الشمسية تغذي شبكة الكهرباء كل يوم. The grid is weak in the north."}
      {"id": "long", "text": "%s", "options": {"top_k": 1}}
      {"id": "empty", "text": ""}
      """
          .formatted("The turbine is on. ".repeat(60) + "Nothing follows.");

  private static Run run;
  private static Document page;

  @BeforeAll
  static void extract() {
    run =
        html(
            INPUT,
            "--labels-field tags --text-field text --text-field notes --carry shop --max-document-words 240");
    page = parse(run);
  }

  @Test
  void documentsAndRefusalsComeInInputOrder() {
    assertThat(page.select("main > article h2, main > .refusal strong").eachText())
        .containsExactly(
            "labelled",
            "nested",
            "<i>plain</i>",
            "Could not be read",
            "html",
            "mixed",
            "long",
            "empty");
    assertThat(page.select(".refusal").text()).contains("stdin:4: not valid JSON");
    assertThat(page.select(".masthead dd").eachText()).containsExactly("none", "default-1");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void showsEveryFieldAndWhatIsCarried() {
    Element article = article("labelled");

    assertThat(article.select(".text > *").eachText())
        .containsExactly(
            "Heat pumps 😀",
            "text",
            "A heat pump warms a house. Heat pumps need a pump. Bills (for power) fall.",
            "notes",
            "Fit the heat pump outdoors.");
    assertThat(article.select("header dd").eachText()).containsExactly("English", "north");
  }

  @Test
  void everyLinkLeadsToItsPhraseAndItsCard() {
    assertThat(page.select("[id]").eachAttr("id")).doesNotHaveDuplicates();
    assertThat(page.select(".phrases a"))
        .isNotEmpty()
        .allSatisfy(
            link -> {
              String phrase = link.select("bdi").text();
              assertThat(phrase)
                  .startsWithIgnoringCase(
                      page.expectFirst(link.attr("href")).text().replaceFirst("s$", ""));
              assertThat(page.expectFirst("#" + link.attr("aria-describedby")).text())
                  .startsWith(phrase);
            });
  }

  @Test
  void overlappingPhrasesShareTheirWordsAndTheBestGivesTheColour() {
    Element article = article("nested");

    assertThat(article.select(".phrases a bdi").eachText()).startsWith("solar panel").hasSize(3);
    assertThat(article.select("mark"))
        .map(
            mark ->
                mark.wholeText()
                    + ":"
                    + mark.attr("data-in").split(" ").length
                    + ":"
                    + mark.hasClass("heat6"))
        .containsExactly("solar :1:true", "panel:3:true", " cost:1:false");
  }

  @Test
  void labelsAreUnderlinedByTheirStemsAndEachHasItsFate() {
    Element article = article("labelled");

    assertThat(String.join(" ", article.select(".text u").eachText()))
        .isEqualTo("Heat pumps heat pump warms Heat pumps power heat pump");
    assertThat(article.select(".labels li").eachText())
        .hasSize(4)
        .contains("Heat Pumps rank 1", "warm not ranked", "gas boiler not in the text")
        .anyMatch(fate -> fate.startsWith("power runner-up"));
    assertThat(article.select(".results > ol u").eachText()).containsExactly("heat pump");
  }

  @Test
  void aLabelIsFoundAfterAnElisionWithEitherApostrophe() {
    String french =
        "{\"text\": \"L’eau potable manque au ministère de l’Intérieur, selon l'ambassade.\","
            + " \"keyphrases\": [\"eau potable\", \"ministère de l'Intérieur\", \"ambassade\"]}";
    Run own =
        Run.withInput(
            french, "extract", "--model=none", "--language=fr", "--output-format=html", "-");

    assertThat(
            Jsoup.parse(own.out()).select(".text u").stream()
                .map(Element::wholeText)
                .collect(joining()))
        .isEqualTo("eau potableministère de l’Intérieurambassade");
  }

  @Test
  void labelsThatAreAbsentOrUnreadableDoNotCostTheDocument() {
    assertThat(page.select(".labels")).hasSize(1);
    assertThat(run.err()).containsOnlyOnce("no labels are shown").contains("stdin:5: no labels");
  }

  @Test
  void markupStaysText() {
    assertThat(article("<i>plain</i>").select(".text").text())
        .isEqualTo("Use <script>alert(1)</script> & <img src=x> tags.");
    assertThat(article("html").select(".text").text()).isEqualTo("A tidal turbine.");
    assertThat(article("html").expectFirst("pre").wholeText())
        .isEqualTo("<p>A <b>tidal</b> turbine.</p>\n<script>alert(2)</script>");
    assertThat(page.select("body script, img, b")).isEmpty();
  }

  @Test
  void anotherLanguageIsShownAsNotRead() {
    Element article = article("mixed");

    assertThat(article.select(".warning code").text()).isEqualTo("unsupported_language");
    assertThat(article.select(".text .unread").text())
        .isEqualTo("الألواح الشمسية تغذي شبكة الكهرباء كل يوم.");
    assertThat(article.select("mark[data-in~=\\b1\\b]").eachText()).containsExactly("grid", "grid");
  }

  @Test
  void marksMoreThanFiftyOccurrencesAndShowsWhereReadingStopped() {
    Element article = article("long");

    assertThat(article.select("mark.heat6").eachText()).hasSize(60).containsOnly("turbine");
    assertThat(article.select(".warning code").text()).isEqualTo("truncated");
    assertThat(article.select(".cut + p .unread").text()).isEqualTo("Nothing follows.");
  }

  @Test
  void anEmptyDocumentAndAnEmptyInputSaySo() {
    assertThat(article("empty").select(".empty").eachText())
        .containsExactly("No keyphrases.", "This document has no prose.");
    assertThat(parse(html("[]", "--input-format json")).select("footer").text())
        .startsWith("The input has no documents");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tail", "demo"})
  void commandsWithoutTheTextRefuseItAndSayWhereItWasSet(String command) {
    Run refused = Run.withEnvironment(Map.of("PROMPTRANK_OUTPUT_FORMAT", "html"), command);

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("html is for extract", "from PROMPTRANK_OUTPUT_FORMAT");
  }

  private static Run html(String input, String options) {
    return Run.withInput(
        input, ("extract --model none --output-format html " + options + " -").split(" "));
  }

  private static Document parse(Run run) {
    Parser parser = Parser.htmlParser().setTrackErrors(5);
    Document parsed = Jsoup.parse(run.out(), parser);
    assertThat(parser.getErrors()).isEmpty();
    assertThat(run.out()).endsWith("</html>\n");
    return parsed;
  }

  private static Element article(String id) {
    return page.select("article").stream()
        .filter(a -> a.select("h2").text().equals(id))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aParagraphRunsTheWayOfMostOfItsLetters() {
    Document arabic =
        parse(
            html(
                "{\"text\": \"iPhone لا يعمل بعد التحديث الأخير\\n\\nשלום is the word that he used\"}",
                "--text-field text"));

    assertThat(arabic.select(".text p").eachAttr("dir")).containsExactly("rtl", "ltr");
  }
}
