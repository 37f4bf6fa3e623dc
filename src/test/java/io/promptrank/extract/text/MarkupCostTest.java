package io.promptrank.extract.text;

import static io.promptrank.extract.text.Readings.prose;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.document.Markup;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Short sources whose trees would fill any heap. */
class MarkupCostTest {
  @ParameterizedTest
  @EnumSource(names = {"HTML", "MARKDOWN"})
  void attributesThatAreCopiedIntoEachParagraphCutThePage(Markup markup) {
    String unclosed =
        IntStream.range(0, 100)
            .mapToObj(
                tag ->
                    IntStream.range(0, 400)
                        .mapToObj(n -> " a" + n + "=" + tag)
                        .collect(joining("", "<b", ">")))
            .collect(joining());

    Prose read = prose("<p>Heat pumps</p><p>" + unclosed + "</p>" + "<p>x".repeat(40_000), markup);

    assertThat(read.text()).startsWith("Heat pumps").hasSizeLessThan(1000);
    assertThat(read.truncated()).isTrue();
  }

  @Test
  void linesThatAreEachInManyListsCutTheText() {
    Prose read =
        prose(
            "- ".repeat(95) + "pump\n" + (" ".repeat(190) + "valve\n").repeat(20_000),
            Markup.MARKDOWN);

    assertThat(read.text()).startsWith("pump");
    assertThat(read.truncated()).isTrue();
  }

  @Test
  void aLargeOrdinaryPageIsReadWhole() {
    Prose read = prose("<p class=a id=b><b title=c>pump</b></p>".repeat(20_000), Markup.HTML);

    assertThat(read.text().lines()).hasSize(20_000);
    assertThat(read.truncated()).isFalse();
  }
}
