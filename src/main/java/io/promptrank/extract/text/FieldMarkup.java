package io.promptrank.extract.text;

import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells which of a document's fields are HTML. */
final class FieldMarkup {
  // Plain text may mention <script> or <nav>. Read as HTML, it would lose all that follows.
  private static final Pattern BLOCK_TAG =
      Pattern.compile(
          "<(?:!doctype html|/(?:%s|script|style)\\s{0,9}>"
                  .formatted(String.join("|", HtmlTags.BLOCKS))
              + "|(?:html|body|p|div|h[1-6]|ul|ol|li|table|td|br|hr)"
              + "(?:\\s{0,9}/?>|\\s{1,99}[\\w:-]{1,40}=))",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern INLINE_MARKUP = Pattern.compile("&#?\\w{1,32};|</\\w{1,32}>");

  /** As in a feed's summary or a product's description. */
  private static final Pattern INLINE_ELEMENT =
      Pattern.compile(
          "</(?:a|b|i|u|em|strong|span|font|sup|sub|small|mark)>|<img\\s[^<>]{0,200}src=",
          Pattern.CASE_INSENSITIVE);

  private FieldMarkup() {}

  /** Each field's markup. Beside a field of HTML, an entity or an inline tag is evidence enough. */
  static List<Markup> of(List<Document.Field> fields, Markup given, Cleaning cleaning) {
    if (given != Markup.AUTO) {
      return Collections.nCopies(fields.size(), given);
    }
    List<Boolean> blocks =
        fields.stream()
            .map(
                field ->
                    field.text().contains("<")
                        && (has(field, BLOCK_TAG)
                            || (cleaning.on()
                                && !field.text().contains(" --> ")
                                && has(field, INLINE_ELEMENT))))
            .toList();
    return IntStream.range(0, fields.size())
        .mapToObj(
            i -> blocks.get(i) || (blocks.contains(true) && has(fields.get(i), INLINE_MARKUP)))
        .map(html -> html ? Markup.HTML : Markup.PLAIN)
        .toList();
  }

  private static boolean has(Document.Field field, Pattern pattern) {
    return pattern.matcher(field.text()).find();
  }
}
