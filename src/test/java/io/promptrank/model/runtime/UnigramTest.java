package io.promptrank.model.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.promptrank.TestModels;
import io.promptrank.model.store.ModelFiles;
import io.promptrank.model.store.SpanWeights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnigramTest {
  private static final List<String> ODD =
      List.of(
          "",
          " ",
          "\n\t",
          "▁",
          "</s>",
          "<mask>",
          "＜s＞",
          "aaaaaaa",
          "......",
          "ﬁ",
          "㍿",
          "½",
          "e\u0301",
          "\u200b",
          "\u00ad",
          "\0",
          "👩‍🔬",
          "𓀀𓀁",
          "heat",
          "Wärmepumpe",
          "洗濯機の",
          "เครื่อง",
          "التحقق",
          "배터리");

  /** Seeded mixtures of awkward pieces and of any characters. */
  private static String oddText(Random random) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(12); left > 0; left--) {
      text.append(
          random.nextInt(4) > 0
              ? ODD.get(random.nextInt(ODD.size()))
              : Character.toString(random.nextInt(Character.MIN_SURROGATE)));
    }
    return text.toString();
  }

  @Test
  void givesTheSubwordsAndPlacesThatTheLibraryGivesWithTheWholeVocabulary() throws IOException {
    List<String> texts = new ArrayList<>(Files.readAllLines(Path.of("load-tests/texts.txt")));
    texts.addAll(Files.readAllLines(Path.of("training/concepts/topics.jsonl")));
    Random random = new Random(250_002);
    for (int i = 0; i < 3000; i++) {
      texts.add(oddText(random));
    }
    ModelFiles files = TestModels.open(SpanWeights.BASE);
    try (Tokenizer whole = new Tokenizer(files);
        Tokenizer joining = Tokenizer.multilingual(files)) {
      assertThat(joining.size()).isEqualTo(250_002);
      for (String text : texts) {
        assertThat(joining.locate(text))
            .as(() -> text)
            .usingRecursiveComparison()
            .isEqualTo(whole.locate(text));
        assertThat(joining.encode(text)).isEqualTo(whole.encode(text));
      }
      String halfAnEmoji = (char) 0xDC00 + " pumps";
      assertThat(joining.encode(halfAnEmoji)).isEqualTo(whole.encode(halfAnEmoji));
    }
  }

  private static Path tokenizer(Path folder, String added, String model) throws IOException {
    return Files.writeString(
        folder.resolve("tokenizer.json"),
        "{'added_tokens': [{'id': 0, 'content': '<unk>'}%s], 'model': {'unk_id': 0, %s}}"
            .formatted(added, model)
            .replace('\'', '"'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      "" | 'type': 'WordPiece', 'vocab': {'a': 0}
      "" | 'type': 'Unigram', 'vocab': [['<unk>', 0], ['a', -1], ['ab', -2]]
      "" | 'type': 'Unigram', 'vocab': [['<unk>', 0], ['a', -1], ['▁', -1], ['a▁a', -2]]
      "" | 'type': 'Unigram', 'vocab': [['<unk>', 0], ['a', -1]], 'byte_fallback': true
      ", {'id': 2, 'content': 'new'}" | 'type': 'Unigram', 'vocab': [['<unk>', 0], ['a', -1]]
      """)
  void aVocabularyThatItsLettersCannotStandForIsRefused(
      String added, String model, @TempDir Path folder) throws IOException {
    Path file = tokenizer(folder, added, model);

    assertThatThrownBy(() -> Unigram.write(file, folder))
        .hasMessageContaining("tokenizer.json is not like XLM-R's");
  }

  @Test
  void aTableThatIsCutShortIsNamedWithItsRemedy(@TempDir Path folder) throws IOException {
    Unigram.write(
        tokenizer(folder, "", "'type': 'Unigram', 'vocab': [['<unk>', 0], ['a', -1], ['aa', -1]]"),
        folder);
    assertThat(new Unigram(folder).size()).isEqualTo(3);
    Path table = folder.resolve("subwords.bin");
    byte[] whole = Files.readAllBytes(table);

    for (int length = 0; length < whole.length; length++) {
      Files.write(table, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> new Unigram(folder))
          .hasMessage(table + " is missing or damaged. Delete its folder to have it made again.");
    }
  }
}
