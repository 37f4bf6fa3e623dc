package io.promptrank.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Markup;
import io.promptrank.document.Options;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.input.InputSettings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordOptionsTest {
  private final InputSettings settings =
      InputSettings.of(new FieldPaths("id", "title", List.of("text"), "lang", "options"));

  @Test
  void readsPhraseListsLanguageAndMarkup() {
    assertThat(
            optionsOf(
                "'options': {'stop_phrases': [' Acme ', ''], 'boost_phrases': ['tea'],"
                    + " 'vocabulary': [], 'language': 'EN-gb', 'markup': 'Html'}"))
        .isEqualTo(
            Options.NONE
                .withStopPhrases(List.of("Acme"))
                .withBoostPhrases(List.of("tea"))
                .withVocabulary(List.of())
                .withLanguage("en")
                .withMarkup(Markup.HTML));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          'lang': 'fr_CA'                             | fr
          'lang': 'eng'                               | en
          'lang': 'German'                            | de
          'lang': 'fr', 'options': {'language': 'en'} | en
          'lang': ''                                  | it
          'lang': 'und'                               | it
          'lang': null                                | it
          """)
  void aLanguageFieldStandsBetweenTheDocumentsOptionAndTheRuns(String fields, String language) {
    assertThat(optionsOf(fields).orElse(Options.NONE.withLanguage("it")).language())
        .isEqualTo(language);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          'options': {'stop_phrases': 'secret'} | stop_phrases is a string, not an array
          'options': {'vocabulary': [1]}        | a phrase in vocabulary is a number
          'options': {'markup': 'secret'}       | auto, plain, html or markdown
          'options': {'language': 'secret'}     | a code such as en
          'lang': 'secret'                      | --language-field
          'lang': ['en']                        | --language-field
          """)
  void namesAWrongValueWithoutQuotingIt(String fields, String message) {
    assertThatExceptionOfType(InvalidDocumentException.class)
        .isThrownBy(() -> optionsOf(fields))
        .withMessageContaining(message)
        .withMessageNotContaining("secret")
        .matches(e -> e.code().equals("invalid_option"));
  }

  @Test
  void limitsAListAndItsPhrases() {
    assertThat(vocabularyOf(10_000, "🙂".repeat(200))).hasSize(10_000);
    assertThatExceptionOfType(InvalidDocumentException.class)
        .isThrownBy(() -> vocabularyOf(10_001, "tea"))
        .withMessageContainingAll("10001", "10000", "--vocabulary");
    assertThatExceptionOfType(InvalidDocumentException.class)
        .isThrownBy(() -> vocabularyOf(1, "a".repeat(201)))
        .withMessageContainingAll("201", "200");
  }

  private List<String> vocabularyOf(int size, String last) {
    return optionsOf("'options': {'vocabulary': [" + "'a', ".repeat(size - 1) + "'" + last + "']}")
        .vocabulary();
  }

  private Options optionsOf(String fields) {
    String json = ("{'text': '', " + fields + "}").replace('\'', '"');
    return Records.decode(settings, json.getBytes(UTF_8)).document().options();
  }
}
