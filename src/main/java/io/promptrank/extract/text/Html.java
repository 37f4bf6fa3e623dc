package io.promptrank.extract.text;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.CDataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.Range;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;
import org.jspecify.annotations.Nullable;

/** Reads the text that a browser would show of a page, less its code and what surrounds it. */
final class Html implements NodeFilter {
  // The parser moves stray text out of a table, and leaves these behind.
  private static final Pattern LEFT_IN_TABLE =
      Pattern.compile("<(?:t[dh]|caption|script|style|template)\\b", Pattern.CASE_INSENSITIVE);

  private final Escapes text;
  private final Matcher leftInTable;
  private final int offset;
  private final ProseBuilder prose;
  private final @Nullable PageParts parts;
  private final Predicate<Element> passedOver;
  private int readTo;

  /** The outermost element that is set aside, while it is read. */
  private @Nullable Node aside;

  private Html(
      String source,
      int offset,
      @Nullable PageParts parts,
      Predicate<Element> passedOver,
      ProseBuilder prose) {
    this.parts = parts;
    this.passedOver = passedOver;
    this.text = Escapes.ofHtml(source, prose);
    this.leftInTable = LEFT_IN_TABLE.matcher(source);
    this.offset = offset;
    this.readTo = offset;
    this.prose = prose;
  }

  static void read(String source, ProseBuilder prose) {
    int length = MarkupLimits.parsedLength(source, "<", prose.maxWords());
    int before = prose.length();
    Document page = prose.htmlParser().parse(source.substring(0, length));
    read(page, source, 0, prose);
    if (prose.cleaning().on() && prose.length() == before) {
      // All of it looked like a menu, a form or code, and that is better than nothing.
      page.filter(new Html(source, 0, null, HtmlTags::isCode, prose));
    }
    if (length < source.length() || prose.htmlParser().isSpent()) {
      prose.truncate();
    }
  }

  static void read(String source, int from, int to, ProseBuilder prose) {
    read(prose.htmlParser().parse(source.substring(from, to)), source, from, prose);
    if (prose.htmlParser().isSpent()) {
      prose.truncate();
    }
  }

  private static void read(Document page, String source, int from, ProseBuilder prose) {
    PageParts parts = prose.cleaning().on() ? new PageParts(page) : null;
    Predicate<Element> passedOver =
        element ->
            parts == null
                ? HtmlTags.isPassedOver(element)
                : PageParts.isFootnote(element)
                    || (HtmlTags.isPassedOver(element) && !parts.isBehindDialog(element));
    page.filter(new Html(source, from, parts, passedOver, prose));
  }

  /** Parts the text on either side of a tag as far as its element does. */
  static void part(String tag, ProseBuilder prose) {
    if (HtmlTags.BLOCKS.contains(tag)) {
      prose.endBlock();
    } else if (tag.equals("br")) {
      prose.endLine();
    } else if (tag.equals("img") || tag.equals("input")) {
      prose.endWord();
    }
  }

  @Override
  public FilterResult head(Node node, int depth) {
    if (prose.isFull()) {
      return FilterResult.STOP;
    } else if (node instanceof Element element) {
      return open(element);
    } else if (node instanceof TextNode && !(node instanceof CDataNode)) {
      Range range = node.sourceRange();
      copy(offset + range.startPos(), offset + range.endPos());
    }
    return FilterResult.CONTINUE;
  }

  @Override
  public FilterResult tail(Node node, int depth) {
    aside = node.equals(aside) ? null : aside;
    if (HtmlTags.BLOCKS.contains(node.normalName())) {
      prose.endBlock();
    }
    return FilterResult.CONTINUE;
  }

  private void copy(int from, int to) {
    if (from < readTo || leftInTable.region(readTo, from).find()) {
      prose.endBlock();
    }
    if (aside != null) {
      prose.asidesOfField().set(from, to);
    }
    text.copy(from, to);
    readTo = to;
  }

  private FilterResult open(Element element) {
    part(element.normalName(), prose);
    if (passedOver.test(element)) {
      // The offsets of a phrase that went on would take in words that are no part of it.
      if (element.hasText() || !element.data().isEmpty()) {
        prose.endBlock();
      }
      return FilterResult.SKIP_ENTIRELY;
    }
    if (aside == null && parts != null && parts.isAside(element)) {
      aside = element;
    }
    Node previous = element.previousSibling();
    if (element.nameIs("a") && previous != null && previous.nameIs("a")) {
      // Only a style sheet parts the links in a row of them.
      prose.endBlock();
    } else if (element.nameIs("sup") && element.ownText().matches("[\\d,]+")) {
      prose.endWord();
    }
    return FilterResult.CONTINUE;
  }
}
