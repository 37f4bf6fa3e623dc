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
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    }
  }

  @Test
  void aSubwordThatItsLettersCannotSpellIsRefused(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("tokenizer.json"),
            """
            {"added_tokens": [{"id": 0, "content": "<unk>"}],
             "model": {"type": "Unigram", "unk_id": 0, "vocab": [["<unk>", 0], ["a", -1], ["ab", -2]]}}
            """);

    assertThatThrownBy(() -> Unigram.write(file, folder))
        .hasMessageContaining("tokenizer.json is not like XLM-R's");
  }
}
