package io.promptrank.extract.text;

import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;

/**
 * Parses one document's HTML, up to a budget for all of its trees. The source's length does not
 * bound them: an unclosed formatting element is copied, with its attributes, into each later block.
 */
final class HtmlParser {
  // The document, <html> and <body> are there whether or not they were written.
  private static final int IMPLIED_LEVELS = 2;

  // Costs are in attributes.
  private static final int BUDGET_A_TAG = 10;
  private static final int ELEMENT = 4;
  // Copies share their characters, but each copy's are searched again.
  private static final int CHARACTERS_AN_ATTRIBUTE = 16;

  // The parser compares each of an element's attributes with the others.
  private static final int PAIRS_AN_ATTRIBUTE = 16;
  // It compares a repeated one's with those of the first, and makes no element to count them by.
  private static final Pattern ROOT_TAG = Pattern.compile("(?i)<(?:html|body)[\\s/]");
  private static final int MAX_ROOT_TAGS = 1000;

  private long left;
  private int rootTags;

  HtmlParser(int maxWords) {
    left = BUDGET_A_TAG * MarkupLimits.maxSigns(maxWords);
  }

  /** The tree of as much of {@code source} as the budget allows. */
  Document parse(String source) {
    left += source.length() / CHARACTERS_AN_ATTRIBUTE;
    String parsed = withinRootTags(source);
    Parser parser =
        Parser.htmlParser().setTrackPosition(true).setMaxDepth(MarkupLimits.PARSER_DEPTH);
    try (StreamParser stream = new StreamParser(parser).parse(parsed, "")) {
      for (Iterator<Element> built = stream.iterator(); left >= 0 && built.hasNext(); ) {
        left -= cost(built.next());
      }
      stream
          .document()
          .traverse(
              (node, depth) -> {
                if (node instanceof Element) {
                  MarkupLimits.checkDepth(depth - IMPLIED_LEVELS, "HTML");
                }
              });
      return stream.document();
    }
  }

  /** Whether the last source was cut short. */
  boolean isSpent() {
    return left < 0 || rootTags > MAX_ROOT_TAGS;
  }

  private String withinRootTags(String source) {
    for (Matcher tag = ROOT_TAG.matcher(source); tag.find(); ) {
      if (++rootTags > MAX_ROOT_TAGS) {
        return source.substring(0, tag.start());
      }
    }
    return source;
  }

  private static long cost(Element element) {
    long attributes = element.attributesSize();
    long cost = ELEMENT + attributes * attributes / PAIRS_AN_ATTRIBUTE;
    if (attributes > 0) {
      for (Attribute attribute : element.attributes()) {
        int length = attribute.getKey().length() + attribute.getValue().length();
        cost += 1 + length / CHARACTERS_AN_ATTRIBUTE;
      }
    }
    return cost;
  }
}
