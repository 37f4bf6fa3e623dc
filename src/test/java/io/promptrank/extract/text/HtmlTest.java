package io.promptrank.extract.text;

import static io.promptrank.document.Markup.AUTO;
import static io.promptrank.document.Markup.HTML;
import static io.promptrank.extract.text.Readings.blocks;
import static io.promptrank.extract.text.Readings.prose;
import static io.promptrank.extract.text.Readings.sourceOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.promptrank.document.Document;
import io.promptrank.document.InvalidDocumentException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HtmlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <title>Reefs</title><h1>Coral</h1><p>Warm <b>sea</b>s<!-- x --> kill | Reefs¶Coral¶Warm seas kill
          <ul><li>one<li>two</ul><table><tr><td>a<td>b</table>               | one¶two¶a¶b
          a wind<br>turbine<br> <br>a dam                                    | a wind turbine¶a dam
          Opening hours<br>The shop opens at nine on weekdays.               | Opening hours¶The shop opens at nine on weekdays.
          caf&eacute;&nbsp;&#x41;&#66; AT&amp;T R&D &copy2026 &lt;p&gt; a < b | café AB AT&T R&D ©2026 <p> a < b
          see <a href="https://example.org/x">the guide</a> <code>run</code> | see the guide run
          <a href=a>News</a><a href=b>Sport</a>                              | News¶Sport
          pumps<sup>2</sup> and CO<sub>2</sub><sup><a href=n>[1]</a></sup>   | pumps 2 and CO2
          <form><h1>Pumps</h1><input><button>Send</button></form>            | Pumps
          sea</span> level</b> rise                                          | sea level rise
          tide<table><tr><td>cell</td></tr> stray</table>                    | tide¶stray¶cell
          """)
  void readsWhatABrowserShows(String html, String read) {
    assertThat(blocks(html, HTML)).isEqualTo(read);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<script>if (a < b) x('</p>')</script>",
        "<style>p {color: red}</style>",
        "<nav><a href=/>Home</a></nav>",
        "<header>Acme</header>",
        "<footer>Terms</footer>",
        "<aside>Related</aside>",
        "<form>Sign up <input></form>",
        "<pre><code>int x;</code></pre>",
        "<div role=navigation>Home</div>",
        "<span hidden>Secret</span>",
        "<span aria-hidden=true>Secret</span>",
        "<div style='color: red; DISPLAY: none'>Secret</div>",
        "<svg><text>Label</text></svg>"
      })
  void passesOverWhatIsNotTheText(String part) {
    assertThat(blocks("sea " + part + " level", HTML)).isEqualTo("sea¶level");
  }

  @Test
  void offsetsTakeInTheMarkupWithinAPhrase() {
    String html = "\uFEFF<p>🙂 &lt;\r\nThe <i>caf&eacute;</i>\r\nmenu</p>";
    assertThat(sourceOf("café menu", html, HTML)).isEqualTo("caf&eacute;</i>\r\nmenu");
  }

  @Test
  void blockTagsMakeADocumentHtmlWithItsTitle() {
    Document document = Document.of("<em>Fish</em> &amp; chips", "<P class=a>Cod</P>");
    assertThat(Prose.read(document, AUTO, 100).text()).isEqualTo("Fish & chips\nCod");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Use List<String> if a<p and b>c", "A <script> tag", "Ada <p@acme.test>"})
  void angleBracketsAloneDoNot(String text) {
    assertThat(blocks(text, AUTO)).isEqualTo(text);
  }

  @Test
  void allowsTwoHundredLevelsAndNoMore() {
    assertThat(blocks("<div>".repeat(200) + "deep", HTML)).isEqualTo("deep");
    for (int depth : new int[] {201, 20_000}) {
      assertThatExceptionOfType(InvalidDocumentException.class)
          .isThrownBy(() -> prose("<nav>".repeat(depth), HTML))
          .withMessageContaining("limit of 200 levels")
          .matches(e -> e.code().equals("too_large"));
    }
  }

  @Test
  void saysSoWhenItStopsAtTheBudgetOfTags() {
    Prose prose = prose("first" + "<!---->".repeat(100_001) + " last", HTML);
    assertThat(prose.text()).isEqualTo("first");
    assertThat(prose.truncated()).isTrue();
  }
}
