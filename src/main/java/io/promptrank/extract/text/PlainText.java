package io.promptrank.extract.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads text without markup, in which white space alone marks lines, paragraphs and cells. */
final class PlainText {
  // Justified text has up to three spaces between words; more of them part columns.
  private static final Pattern LAYOUT =
      Pattern.compile("\\h*+(?<line>\\R)\\h*+|(?<cell>\\h{4,}+|\\h{0,2}\\t\\h*+)");

  // A feed or a form may have escaped it for HTML.
  private static final Pattern ENTITY = Pattern.compile("&#?\\w{2,10};");

  private PlainText() {}

  static void read(String given, ProseBuilder prose) {
    boolean cleaning = prose.cleaning().on();
    String source = cleaning ? cleaned(given, prose) : given;
    Escapes escapes =
        cleaning && source.indexOf('&') >= 0 && ENTITY.matcher(source).find()
            ? Escapes.ofHtml(source, prose)
            : null;
    Matcher layout = LAYOUT.matcher(source);
    int at = 0;
    while (!prose.isFull() && layout.find()) {
      copy(source, at, layout.start(), escapes, prose);
      if (layout.start("line") >= 0) {
        prose.endLine();
      } else {
        prose.endBlock();
      }
      at = layout.end();
    }
    copy(source, at, source.length(), escapes, prose);
  }

  private static void copy(
      String source, int from, int to, @Nullable Escapes escapes, ProseBuilder prose) {
    if (escapes == null) {
      prose.copy(source, from, to);
    } else {
      escapes.copy(from, to);
    }
  }

  /** What lies past the budget is not worth cleaning. */
  private static String cleaned(String whole, ProseBuilder prose) {
    String source = whole.substring(0, (int) Math.min(whole.length(), prose.maxLength()));
    Draft draft = new Draft(source);
    if (!Subtitles.clean(source, draft) && !JsonLog.clean(source, draft)) {
      Mail.clean(source, 2 * prose.maxWords(), draft);
      new BrokenWords(source, prose.cleaning().isWord(), draft).mend();
      PhoneNumbers.setAside(source, draft);
    }
    prose.asidesOfField().or(draft.asides());
    return draft.text() + whole.substring(source.length());
  }
}
