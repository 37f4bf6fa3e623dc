package io.promptrank.extract.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Takes the quoting off a mail or a ticket, and sets aside its headers, greeting, signatures and
 * disclaimers.
 */
final class Mail {
  private static final Pattern LINE =
      Pattern.compile("(?m)^(?<quote>(?:\\h{0,3}>(?![=>]*+\\h*+\\d))*+)\\h*+(?<text>[^\\r\\n]*+)");

  private static final Pattern HEADER =
      anyCase(
          "(?:from|sent|to|cc|bcc|date|reply-to|von|gesendet|an|datum|de|envoyé|à|para|enviado|fecha|da|inviato|van|verzonden|aan|(?<subject>subject|betreff|objet|asunto|assunto|oggetto|onderwerp)) ?: ");
  private static final Pattern ATTRIBUTION =
      anyCase(
          "(?:on|am|le|el|em|op|il) .*\\d.* (?:wrote|schrieb .*|a écrit|escribió|escreveu|schreef .*|ha scritto) ?:");
  private static final Pattern STOCK_LINE =
      anyCase(
          "-{2,} ?[\\p{L} ]{0,30}(?:message|nachricht|mensaje|mensagem|messaggio|bericht)[\\p{L}' ]{0,30}-{2,}|begin forwarded message:"
              + "|(?:sent (?:from my |with |from (?=outlook|mail|yahoo|gmail|proton))|get outlook for |von meinem |envoyé de mon |enviado desde mi |inviato da )[\\p{L}\\d ]{1,30}\\.?|.{0,30}environment before printing.{0,30}");
  private static final Pattern GREETING =
      anyCase(
          "(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)|hallo|guten (?:tag|morgen|abend)|liebe[rs]?|sehr geehrte[rs]?|bonjour|hola|olá|ciao|buongiorno|beste)"
              + "(?: (?:(?-i:\\p{Lu})[\\p{L}.'-]*+|team|all|there|everyone|support|sir|madam|or|and|und|zusammen|à|a|tous|todos)){0,3} ?[,!:]?");
  private static final Pattern SIGN_OFF =
      anyCase(
          "--|(?:br|thanks? (?:you )?for your (?:help|time|support)|(?:many |with |all the |thanks (?:and|&) )?(?:kind |best |warm |kindest )?(?:regards|wishes|thanks|best)|thanks (?:again|in advance|a lot)|thank you|cheers|(?:yours )?(?:sincerely|faithfully|truly)"
              + "|(?:mit )?(?:freundlichen?|viele|beste|liebe) grü(?:ß|ss)en?|(?:bien )?cordialement|(?:un )?saludos?|atentamente|atenciosamente|cordiali saluti|met vriendelijke groet(?:en)?)"
              + "(?: ?[,.!]?|,(?: (?-i:\\p{Lu})[\\p{L}'-]++){1,3})");

  /** A name and a job's title. */
  private static final Pattern BYLINE =
      Pattern.compile(
          "\\p{Lu}[\\p{L}'-]++ \\p{Lu}[\\p{L}'-]++(?: \\| \\p{Lu}[\\p{L}& ]{1,40}){1,3}");

  private static final Pattern ABOUT_ITSELF =
      anyCase(
          "(?:[\\p{L} *]{0,30}[:.*-] *+)?(?:(?:the (?:information|contents?)|if you|le contenu|la información|el contenido)\\b.{0,60})?"
              + "\\b(?:this|dieser?|ce|cet|este) (?:e-?mail|message|communication|transmission|nachricht|courriel|mensaje|correo)\\b");
  private static final Pattern PLAIN_WORD = Pattern.compile("(?<!\\S)\\p{Ll}{4,}+[.,?!]?(?!\\S)");
  private static final Pattern LEGAL =
      anyCase(
          "confiden[tc]i[ae]l|vertraulich|privileged|intended (?:recipient|solely|only)|addressee|in error|irrtümlich|par erreur|por error|(?:notify|tell|contact) the sender|destinata[ir]|unauthori[sz]ed");
  private static final int LEAST_LEGAL_TERMS = 2;

  // What is longer is no header or signature, and would only be slow to match.
  private static final int LONGEST_LINE = 200;
  private static final int SIGNATURE_LINES = 8;
  private static final int SIGNATURE_WORDS = 8;

  private record Line(int depth, int start, String text) {
    int end() {
      return start + text.length();
    }

    boolean is(Pattern pattern) {
      return text.length() <= LONGEST_LINE && pattern.matcher(text).matches();
    }
  }

  private final Draft draft;
  private final List<Line> lines = new ArrayList<>();

  private Mail(Draft draft) {
    this.draft = draft;
  }

  private static Pattern anyCase(String pattern) {
    return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  static void clean(String source, int maxLines, Draft draft) {
    if (source.indexOf('\n') < 0) {
      return;
    }
    Mail mail = new Mail(draft);
    for (Matcher line = LINE.matcher(source); mail.lines.size() < maxLines && line.find(); ) {
      mail.unquote(line);
    }
    mail.setAsideStockLines();
    mail.setAsideDisclaimers(source);
  }

  private void unquote(Matcher line) {
    int depth = StringUtils.countMatches(line.group("quote"), '>');
    if (depth > 0) {
      draft.hide(line.start(), line.start("text"));
    }
    Line before = lines.isEmpty() ? null : lines.get(lines.size() - 1);
    if (before != null && before.depth() != depth && !before.text().isEmpty()) {
      draft.cut(line.start() - 1, line.start());
    }
    lines.add(new Line(depth, line.start("text"), line.group("text").stripTrailing()));
  }

  private void setAsideStockLines() {
    boolean written = false;
    for (int at = 0; at < lines.size(); at++) {
      Line line = lines.get(at);
      Matcher header = HEADER.matcher(line.text());
      if (header.lookingAt() && (isHeader(at - 1) || isHeader(at + 1))) {
        draft.setAside(
            line.start(),
            header.group("subject") == null ? line.end() : line.start() + header.end());
      } else if (isWrappedAttribution(at)) {
        draft.setAside(line.start(), lines.get(++at).end());
      } else if (line.is(ATTRIBUTION)
          || line.is(STOCK_LINE)
          || line.is(GREETING)
          || (written && line.is(BYLINE))) {
        draft.setAside(line.start(), line.end());
      } else if (written && line.is(SIGN_OFF)) {
        setAsideSignature(at);
      } else {
        written |= !line.text().isEmpty();
      }
    }
  }

  private boolean isWrappedAttribution(int at) {
    return at + 1 < lines.size()
        && lines.get(at + 1).text().endsWith(":")
        && !lines.get(at + 1).is(ATTRIBUTION)
        && !lines.get(at).is(ATTRIBUTION)
        && new Line(0, 0, lines.get(at).text() + " " + lines.get(at + 1).text()).is(ATTRIBUTION);
  }

  private boolean isHeader(int at) {
    return at >= 0 && at < lines.size() && HEADER.matcher(lines.get(at).text()).lookingAt();
  }

  /**
   * The short lines after a sign-off, up to the first that reads as a sentence or starts another
   * mail.
   */
  private void setAsideSignature(int signOff) {
    Line first = lines.get(signOff);
    draft.setAside(first.start(), first.end());
    boolean named = false;
    for (int at = signOff + 1; at < Math.min(lines.size(), signOff + 1 + SIGNATURE_LINES); at++) {
      Line line = lines.get(at);
      int words = StringUtils.countMatches(line.text(), ' ') + 1;
      long plain = PLAIN_WORD.matcher(line.text()).results().limit(2).count();
      boolean sentence =
          words > SIGNATURE_WORDS
              || (words > 1 && plain > (named ? 1 : 0))
              || (words > SIGNATURE_WORDS / 2
                  && StringUtils.containsAny(StringUtils.right(line.text(), 1), ".?!"));
      if (sentence
          || line.depth() != first.depth()
          || line.text().matches("(?i)p\\.?s\\b.*")
          || isHeader(at)) {
        return;
      }
      draft.setAside(line.start(), line.end());
      named |= !line.text().isEmpty();
    }
  }

  /** From a later line that opens by speaking of the mail itself, if it goes on in legal terms. */
  private void setAsideDisclaimers(String source) {
    for (int at = 1; at < lines.size(); at++) {
      if (ABOUT_ITSELF.matcher(lines.get(at).text()).lookingAt()) {
        int start = lines.get(at).start();
        while (at + 1 < lines.size()
            && !lines.get(at + 1).text().isEmpty()
            && lines.get(at).text().length() <= LONGEST_LINE
            && !isHeader(at + 1)
            && !lines.get(at + 1).is(ATTRIBUTION)) {
          at++;
        }
        int end = lines.get(at).end();
        if (LEGAL.matcher(source).region(start, end).results().count() >= LEAST_LEGAL_TERMS) {
          draft.setAside(start, end);
        }
      }
    }
  }
}
