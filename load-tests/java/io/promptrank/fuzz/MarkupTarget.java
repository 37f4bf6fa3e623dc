package io.promptrank.fuzz;

import static com.google.common.base.Verify.verify;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.document.Document;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Markup;
import io.promptrank.document.Occurrence;
import io.promptrank.extract.text.Cleaning;
import io.promptrank.extract.text.Prose;
import io.promptrank.extract.text.Sentences;
import io.promptrank.extract.text.Word;
import java.util.List;
import java.util.Set;

/** In any markup, cleaned or not, each word's offsets lie in the source and around that word. */
public final class MarkupTarget {
  private static final int MAX_WORDS = 200;
  private static final Set<String> WORDS = Set.of("heat", "pump", "compressor", "the");

  private MarkupTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String source = new String(input, UTF_8);
    for (Markup markup : List.of(Markup.PLAIN, Markup.HTML, Markup.MARKDOWN)) {
      check(source, markup, Cleaning.OFF);
      check(source, markup, new Cleaning(true, WORDS::contains));
    }
  }

  private static void check(String source, Markup markup, Cleaning cleaning) {
    Prose prose;
    try {
      prose = Prose.read(Document.of(source), markup, MAX_WORDS, cleaning).withoutAsides();
    } catch (InvalidDocumentException nestedTooDeeply) {
      return;
    }
    String how = markup + (cleaning.on() ? ", cleaned" : "");
    for (List<Word> sentence : Sentences.of(prose, WORDS::contains, true)) {
      for (Word word : sentence) {
        Occurrence at = prose.locate(word.start(), word.end());
        verify(
            0 <= at.start() && at.start() < at.end() && at.end() <= source.length(),
            "%s: %s is at %s",
            how,
            word,
            at);
        String written = source.substring(at.start(), at.end());
        verify(
            stands(prose.text().charAt(word.start()), written.charAt(0)),
            "%s: %s points to \"%s\"",
            how,
            word,
            written);
      }
      Occurrence whole =
          prose.locate(sentence.get(0).start(), sentence.get(sentence.size() - 1).end());
      verify(whole.start() < whole.end(), "%s: a sentence is at %s", how, whole);
    }
  }

  /** An ASCII letter stands for itself. Anything else may open an escape, or be normalised. */
  private static boolean stands(char read, char first) {
    return read == first || first >= 0x80 || !Character.isLetter(first);
  }

  public static List<byte[]> seeds() {
    return Seeds.of(
        "<!doctype html><title>Pumps</title><nav>Home</nav><main><p class=lead>A <b>heat<i> pump</p>"
            + "<p>caf&eacute;&#x41;<sup>2</sup><table>stray<tr><td>cell</table><script>x</script>",
        """
        ---
        title: x
        ---
        # Heat *pumps*

        > - [x] a `b
        >   c` [link](/x) ![i](/y) \\_ &amp;

        |a|b|
        |-|-|
        |c\\|d|<b>e</b>|

        <div>
        block
        </div>
        """,
        "From: a@example.org\nContent-Transfer-Encoding: quoted-printable\n\nThe com-\npressor "
            + "caf=C3=A9 ru=\nns. cafÃ© ﬁne\u00AD 水泵\n\nOn Monday, A wrote:\n> old\n-- \n+1 555 010 0199",
        "WEBVTT\n\n1\n00:00:01.000 --> 00:00:02.000\n<v Host>Um, the heat pump [music]\n",
        "[00:01] Agent: the the pump, uh, runs\n[00:02] Caller: yes\n[00:03] Agent: good\n",
        "{\"level\":\"warn\",\"msg\":\"heat\\npump \\u00e9\"}\n{\"msg\":\"\u001B[31mstalled\"}\n");
  }
}
