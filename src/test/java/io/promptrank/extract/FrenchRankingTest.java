package io.promptrank.extract;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.TestModels;
import io.promptrank.document.Document;
import io.promptrank.document.Extraction;
import io.promptrank.document.Keyphrase;
import io.promptrank.document.Occurrence;
import io.promptrank.document.Options;
import io.promptrank.extract.language.English;
import io.promptrank.extract.language.French;
import io.promptrank.extract.language.Grammar;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrenchRankingTest {
  private static final String PUMPS =
      "Les pompes à chaleur réduisent les émissions de gaz à effet de serre. Une pompe à chaleur"
          + " puise l’énergie dans l’air extérieur, et l'État verse des aides financières aux ménages.";
  private static final String ENGLISH =
      "Most houses with solar panels need little power from the grid.";
  private static final Options ALL = Options.NONE.withTopK(200);

  private static KeyphraseExtractor extractor;

  @BeforeAll
  static void open() throws IOException {
    extractor = KeyphraseExtractor.builder().model("none").threads(4).options(ALL).build();
  }

  @AfterAll
  static void close() {
    extractor.close();
  }

  @Test
  void routesEachDocumentByItsOwnLanguage() {
    Extraction french = extractor.extract(Document.of(PUMPS));
    Extraction english = extractor.extract(Document.of(ENGLISH));

    assertThat(french.language()).isEqualTo("fr");
    assertThat(french.warnings()).isEmpty();
    assertThat(french.keyphrases().get(0).key()).isEqualTo("pompe à chaleur");
    assertThat(french.keyphrases().get(0).count()).isEqualTo(2);
    assertThat(english.language()).isEqualTo("en");
    assertThat(texts(english)).contains("solar panels");
  }

  @Test
  void leavesAnElidedArticleOutOfThePhraseAndItsOffsets() {
    Keyphrase air =
        extractor.extract(Document.of(PUMPS)).keyphrases().stream()
            .filter(k -> k.text().equals("air extérieur"))
            .findFirst()
            .orElseThrow();
    int start = PUMPS.indexOf("air ext");
    assertThat(air.occurrences()).containsExactly(new Occurrence("text", start, start + 13));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Les bureaux de vote ouvrent tôt. | bureau de vote | ouvrent
          Il préside les banques centrales européennes. | banque centrale européenne | préside
          Elle défend les droits de l'homme. | droit de l'homme | défend
          On annonce une suppression de postes. | suppression de postes | annonce
          Ils craignent les groupes armés. | groupe armé | craignent
          La fusée Falcon 9 a décollé mardi 22 mai. | Falcon 9 | mai
          Selon Mme Leroy, le groupe L'Oréal recrute. | L'Oréal | mme
          Faut-il aujourd'hui un rendez-vous médical ? | rendez-vous médical | faut
          Suite à l'incendie, la route est fermée. | incendie | suite
          La banque agit et freine l'inflation. | inflation | freine
          Les salarié·e·s de l'usine et les client(e)s du magasin attendent. | usine | s d
          Il faut qu´on transforme l´usine. | usine | qu
          Il traverse les Alpes françaises. | Alpes françaises | traverse
          Il parle du climat Une pompe coûte cher. | pompe | une
          Elle vend des tartes aux pommes. | tarte aux pommes | vend
          Jusqu'à l'été, lorsqu'il pleut, l'herbe pousse. | herbe | qu'
          """)
  void findsNounPhrasesAndTheirKeys(String text, String key, String absent) {
    List<Keyphrase> found = inFrench(text, Options.NONE).keyphrases();
    assertThat(found).map(Keyphrase::key).contains(key);
    assertThat(found)
        .map(k -> k.text().toLowerCase(Locale.ROOT))
        .noneMatch(t -> t.contains(absent));
  }

  @Test
  void keepsTheArticleOfANameWithIt() {
    assertThat(
            texts(
                inFrench(
                    "Selon Le Figaro, Marine Le Pen aurait répondu dans Le Parisien.",
                    Options.NONE)))
        .contains("Le Figaro", "Marine Le Pen")
        .noneMatch(text -> text.endsWith("Le"));
  }

  @Test
  void givesTheSameResultsOnManyThreads() {
    List<Document> documents = new ArrayList<>();
    Random random = new Random(1);
    for (int i = 0; i < 300; i++) {
      List<String> words = Arrays.asList(PUMPS.split(" "));
      Collections.shuffle(words, random);
      documents.add(Document.of(String.join(" ", words)).with(Options.NONE.withLanguage("fr")));
    }
    assertThat(documents.parallelStream().map(extractor::extract).toList())
        .isEqualTo(documents.stream().map(extractor::extract).toList());
  }

  @Test
  void readsPhraseListsWithFrenchPluralsAndElisions() {
    String text =
        "Les journaux régionaux parlent des systèmes d’exploitation et des travaux publics.";
    Options listed =
        Options.NONE
            .withVocabulary(List.of("Journal régional", "système d'exploitation", "travail public"))
            .withStopPhrases(List.of("travail"));
    assertThat(texts(inFrench(text, listed)))
        .containsExactlyInAnyOrder("journaux régionaux", "systèmes d’exploitation");
  }

  @Test
  void readsDecomposedAccentsAndNoBreakSpacesAsCleanText() {
    String saved =
        Normalizer.normalize(PUMPS, Normalizer.Form.NFD).replace(" de ", "\u00A0de\u202F");
    assertThat(extractor.extract(Document.of(saved)).keyphrases())
        .map(Keyphrase::key)
        .isEqualTo(
            extractor.extract(Document.of(PUMPS)).keyphrases().stream()
                .map(Keyphrase::key)
                .toList());
  }

  @Test
  void asksInFrenchUnlessATemplateIsGiven() throws IOException {
    Grammar.Prompts french = new French().prompts();
    List<Keyphrase> own = byPaper(builder -> builder);

    assertThat(own).map(Keyphrase::text).contains("pompes à chaleur", "aides financières");
    assertThat(own)
        .isEqualTo(
            byPaper(b -> b.encoderTemplate(french.encoder()).decoderTemplate(french.decoder())));
    assertThat(own).isNotEqualTo(byPaper(b -> b.decoderTemplate(English.PROMPTS.decoder())));
  }

  private static List<Keyphrase> byPaper(UnaryOperator<KeyphraseExtractor.Builder> more)
      throws IOException {
    try (KeyphraseExtractor paper =
        more.apply(
                KeyphraseExtractor.builder()
                    .model(TestModels.SMALL)
                    .ranking("default-1")
                    .ranking("paper")
                    .options(ALL))
            .build()) {
      return paper.extract(Document.of(PUMPS)).keyphrases();
    }
  }

  private static Extraction inFrench(String text, Options options) {
    return extractor.extract(Document.of(text).with(options.withLanguage("fr-CA")));
  }

  private static List<String> texts(Extraction found) {
    return found.keyphrases().stream().map(Keyphrase::text).toList();
  }
}
