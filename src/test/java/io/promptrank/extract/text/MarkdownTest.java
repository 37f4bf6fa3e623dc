package io.promptrank.extract.text;

import static io.promptrank.document.Markup.MARKDOWN;
import static io.promptrank.extract.text.Readings.blocks;
import static io.promptrank.extract.text.Readings.prose;
import static io.promptrank.extract.text.Readings.sourceOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.promptrank.document.InvalidDocumentException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          ---↩tags: [a]↩---↩# Notes↩- **query** planner↩- [x] dark mode => Notes¶query planner¶dark mode
          ---↩Prices rose in May.↩↩They fell in June.                 => Prices rose in May.¶They fell in June.
          a [guide](https://example.org "Go") or [map][m]↩↩[m]: /map  => a guide or map
          one↩↩```java↩int x;↩```↩↩    int y;↩↩two ![badge](b.png)    => one¶two
          set `max_poll` in my\\_file &amp; snake_case_name           => set `max_poll` in my_file & snake_case_name
          > a wind↩> turbine                                          => a wind turbine
          **Impact**↩Customers saw errors for an hour.                => Impact¶Customers saw errors for an hour.
          | a \\| *b* cell | c |↩|---|---|↩| solar panel | roof |     => a | b cell¶c¶solar panel¶roof
          <div><b>Bold</b> &amp; plain<script>x</script></div>↩↩next  => Bold & plain¶next
          a <kbd>key</kbd> cap <span hidden>secret</span> <!-- x --> b => a key cap¶b
          2 * 3 and [not a link] and **open                           => 2 * 3 and [not a link] and **open
          """)
  void readsWhatARendererShows(String markdown, String read) {
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      assertThat(blocks("\uFEFF" + markdown.replace("↩", lineEnd), MARKDOWN)).isEqualTo(read);
    }
  }

  @Test
  void offsetsTakeInTheMarkupWithinAPhrase() {
    assertThat(sourceOf("query planner", "# 🙂\r\n\r\n1.\tA **query** planner", MARKDOWN))
        .isEqualTo("query** planner");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r", "!", "]", "*", "`", "<", "&", "\\"})
  void parsesNoMoreThanItsBudgetOfAnySignThatMakesANode(String sign) {
    Prose prose = prose("first\n\n```\n" + ("a" + sign).repeat(100_001) + "\n```\nlast", MARKDOWN);
    assertThat(prose.text()).isEqualTo("first");
    assertThat(prose.truncated()).isTrue();
  }

  @Test
  void countsTheCellsThatShortRowsLeaveEmpty() {
    String table = "|a".repeat(300) + "\n" + "|-".repeat(300) + "\n" + "x|\n".repeat(300) + "\n";
    assertThat(prose(table.repeat(2), MARKDOWN).truncated()).isFalse();
    assertThat(prose(table.repeat(3), MARKDOWN).truncated()).isTrue();
  }

  @Test
  void allowsTwoHundredLevelsAndNoMore() {
    assertThat(blocks(">".repeat(200) + " deep", MARKDOWN)).isEqualTo("deep");
    String stars = "*".repeat(5000);
    for (String deep :
        List.of(">".repeat(201) + " a", "- ".repeat(5000) + "a", stars + "a" + stars)) {
      assertThatExceptionOfType(InvalidDocumentException.class)
          .isThrownBy(() -> prose(deep, MARKDOWN))
          .withMessageContaining("limit of 200 levels");
    }
  }
}
