package io.promptrank.extract.text;

import com.google.common.collect.Sets;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** Tells a page's own text from the banners, menus and footers that it has in plain elements. */
final class PageParts {
  private static final String CONTENT = "main, [role=main], article, h1";

  /** A part of a class or an id. */
  private static final Pattern CHROME =
      Pattern.compile(
          "(?i)(?<![a-z])(?<!has-|with-|no-)(?:cookies?|consent|gdpr|menu|nav|navbar|navigation|breadcrumbs?|footer|sidebar|share|social|newsletter|popup|modal|advert|ads|editsection)(?![a-z])");

  private static final Pattern FOOTNOTE = Pattern.compile("[a-z*†‡§]|\\[.*]");

  /** The elements that are the content, or hold some of it. */
  private final Set<Element> holders = Sets.newIdentityHashSet();

  private final @Nullable Element main;
  private final Set<Element> aroundMain = Sets.newIdentityHashSet();

  PageParts(Element page) {
    page.select(CONTENT).forEach(content -> addWithParents(content, holders));
    main =
        page.select("main, [role=main]").stream().filter(Element::hasText).findFirst().orElse(null);
    addWithParents(main, aroundMain);
  }

  private static void addWithParents(@Nullable Element from, Set<Element> set) {
    for (Element at = from; at != null && set.add(at); ) {
      at = at.parent();
    }
  }

  /** A dialog hides all of the page behind it from a screen reader, and from no one else. */
  boolean isBehindDialog(Element element) {
    return element.attr("aria-hidden").equalsIgnoreCase("true")
        && holders.contains(element)
        && !HtmlTags.isHiddenFromSight(element);
  }

  boolean isAside(Element element) {
    if (holders.contains(element)
        || element.nameIs("html")
        || element.nameIs("head")
        || element.nameIs("body")) {
      return false;
    }
    Element parent = element.parent();
    boolean besideMain = parent != null && !parent.equals(main) && aroundMain.contains(parent);
    return besideMain || CHROME.matcher(element.className() + " " + element.id()).find();
  }

  /** A raised letter after a figure or a capital is a part of an ordinal or an abbreviation. */
  static boolean isFootnote(Element element) {
    String before =
        element.previousSibling() instanceof TextNode text ? StringUtils.right(text.text(), 1) : "";
    return element.nameIs("sup")
        && FOOTNOTE.matcher(element.text()).matches()
        && !before.matches("[\\d\\p{Lu}]");
  }
}
