package io.promptrank.extract.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the table, ↩ is a line end in the source, and ¶ is a block's end in the prose. */
class CleaningTest {
  private static final Cleaning ON =
      new Cleaning(
          true, Set.of("drug", "service", "will", "manage", "filter", "membrane")::contains);

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
      <div aria-hidden=true><h1>Tides</h1></div><div role=dialog>Join</div> => Tides
      <p>Tides <span aria-hidden=true>icon</span></p> => Tides
      <div>Offers</div><main><p>Tides</p></main><div>Contact</div> => Tides
      <div class="cookie-bar">Cookies</div><div class="has-sidebar"><p>Tides</p></div> => Tides
      <div class="menu"><h1>Tides</h1></div> => Tides
      <nav>Only a menu</nav><script>code</script> => Only a menu
      <div class="footer">Only a footer</div> => Only a footer
      <p>A mine<sup>a</sup> on the 1<sup>e</sup> day</p> => A mine¶on the 1e day
      R&amp;D is &quot;slow&quot;↩↩a < b => R&D is "slow"¶a < b
      A <a href="x">cycle lane</a> => A cycle lane
      Yes.↩↩> The heat↩> exchanger leaks. => Yes.¶The heat exchanger leaks.
      Hi Sam,↩↩The pump leaks.↩↩Kind regards,↩Ada Lind↩Plant Manager => The pump leaks.
      Thanks,↩the pump works again. => Thanks, the pump works again.
      It leaks.↩↩Thanks↩Could you also look at the valve? => It leaks.¶Could you also look at the valve?
      Die Pumpe tropft.↩↩Mit freundlichen Grüßen↩Ada Lind => Die Pumpe tropft.
      Done.↩↩From: Ada↩Sent: Monday↩Subject: Pump noise↩↩Is it fixed? => Done.¶Pump noise¶Is it fixed?
      Done.↩↩On 3 Feb 2026, Ada wrote:↩> Is it fixed? => Done.¶Is it fixed?
      Done.↩↩This email is confidential. If you got it in error, delete it. => Done.
      Note.↩↩This email was sent in error by our server. => Note.¶This email was sent in error by our server.
      Call 555-0163 or +44 20 7946 0321 today => Call¶or¶today
      From 1995-2004, on 03.02.2026, for 500-1000 users => From 1995-2004, on 03.02.2026, for 500-1000 users
      A mem- brane for short- and long-term use => A membrane for short- and long-term use
      Good service- will come again => Good service- will come again
      A drug-↩resistant form and manage-↩ment => A drug-resistant form and management
      A battery↩-↩powered bus => A battery-powered bus
      <h1>Blog</h1><div class="content-sidebar"><p>The spring tides are highest in March, when the sun and the moon pull together.</p></div> => Blog¶The spring tides are highest in March, when the sun and the moon pull together.
      <div aria-hidden=true><p>The spring tides are highest in March, when the sun and the moon pull together.</p></div><p>Join</p> => The spring tides are highest in March, when the sun and the moon pull together.¶Join
      <div class="siteFooter">Terms</div><p>Tides</p> => Tides
      <p>HIV<sup>c</sup> and aspirin<sup>1</sup> in a mine<sup>a,b</sup></p> => HIV¶and aspirin¶in a mine
      <div>Hi team,</div><div>It jams.</div><div>Best regards,</div><div>Ada Lind</div> => It jams.
      I tried.↩Thanks!↩But the invoice export still fails => I tried.¶But the invoice export still fails
      It leaks.↩↩Thanks,↩Ada↩↩Battery drains overnight. => It leaks.¶Battery drains overnight.
      Hey the printer jammed!↩↩Sent from the Leeds depot. => Hey the printer jammed!¶Sent from the Leeds depot.
      Hi Sam↩↩It leaks.↩↩Thanks & Regards↩Ada Lind => It leaks.
      It leaks.↩↩Thanks, Ada Lind↩↩On 3 Feb 2026, Sam↩wrote:↩> Does it? => It leaks.¶Does it?
      It leaks.↩This email is confidential and for the addressee. => It leaks.
      News.↩↩He said this message was privileged and unauthorized. => News.¶He said this message was privileged and unauthorized.
      Bad trackpad- cursor jumps. The app- crashes. => Bad trackpad- cursor jumps. The app- crashes.
      set server.port and logging.level => set server.port and logging.level
      It cracked.the case broke. Help => It cracked¶the case broke. Help
      ERROR {"msg":"it failed\\nretry"} => ERROR {"msg":"it failed¶retry"}
      no refund.the case broke => no refund¶the case broke
      set server.port in app.yaml => set server.port in app.yaml
      1↩00:00:01,000 --> 00:00:02,000↩The <i>timing</i>↩↩2↩00:00:02,000 --> 00:00:03,000↩belt [MUSIC] => The timing belt
      WEBVTT↩Kind: captions↩↩intro↩00:01.000 --> 00:02.000 align:start↩Some grass↩↩00:02.000 --> 00:03.000↩clippings => Some grass clippings
      {"level": "warn", "msg": "no \\"caf\\u00e9\\" here\\nretry later"} => no "café" here¶retry later
      {"a": "b"} is not all of this => {"a": "b"} is not all of this
      """)
  void readsTheDocumentsOwnProse(String source, String wanted) {
    assertThat(cleaned(source.replace('↩', '\n')).text().replace('\n', '¶')).isEqualTo(wanted);
  }

  @Test
  void aTranscriptShowsWhatWasSetAside() {
    String mail = "The pump leaks.\n\nRegards,\nAda Lind";
    Transcript transcript = Transcript.of(Document.of(mail), Markup.AUTO, 100, ON, cleaned(mail));

    assertThat(transcript.passedOver())
        .map(part -> transcript.text().substring(part.start(), part.end()).strip())
        .containsExactly("Regards, Ada Lind");
  }

  @Test
  void everyLetterStillPointsAtItself() {
    String[] pieces = {
      "pump",
      " ",
      "\n",
      "\r\n",
      "\n\n",
      "> ",
      "-",
      "- ",
      ".",
      "Regards,",
      "From: ",
      "555-0163",
      "00:00:01,000 --> 00:00:02,000",
      "[x]",
      "{\"a\": \"b c\"}",
      "<b>",
      "é"
    };
    Random random = new Random(1);
    for (int trial = 0; trial < 3000; trial++) {
      String source =
          random
              .ints(random.nextInt(16), 0, pieces.length)
              .mapToObj(i -> pieces[i])
              .collect(joining());
      Prose prose = cleaned(source);
      Transcript transcript = Transcript.of(Document.of(source), Markup.AUTO, 100, ON, prose);
      for (int at = 0; at < prose.text().length(); at++) {
        char c = prose.text().charAt(at);
        if (Character.isLetter(c)) {
          assertThat(source.charAt(prose.locate(at, at + 1).start())).as(source).isEqualTo(c);
          assertThat(transcript.text().charAt(transcript.place(at, at + 1).start()))
              .as(source)
              .isEqualTo(c);
        }
      }
    }
  }

  private static Prose cleaned(String source) {
    return Prose.read(Document.of(source), Markup.AUTO, 100, ON).withoutAsides();
  }
}
