package io.promptrank.extract.text;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.IdentityHashMap;
import java.util.List;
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
          "(?i)(?<![a-z])(?<!has-|with-|no-)(?:cookies?|cookiebot|onetrust|didomi|consent|gdpr|menu|nav|navbar|navigation|breadcrumbs?|footer|sidebar|share|social|newsletter|popup|modal|advert|ads|editsection)(?![a-z])");

  private static final Pattern CAMEL_HUMP = Pattern.compile("(?<=[a-z])(?=[A-Z])");
  private static final Pattern FOOTNOTE = Pattern.compile("[a-z*†‡§](?:, ?[a-z*†‡§]){0,9}|\\[.*]");
  private static final Pattern CITATION = Pattern.compile("\\d[\\d, –-]{0,20}");

  /** The fewest characters that can be the bulk of a page. */
  private static final int LEAST_BULK = 60;

  /** The elements that are the content, or hold some of it. */
  private final Set<Element> holders = Sets.newIdentityHashSet();

  private final @Nullable Element main;
  private final Set<Element> aroundMain = Sets.newIdentityHashSet();

  PageParts(Element page) {
    page.select(CONTENT).forEach(content -> addWithParents(content, holders));
    main = firstWithText(page, "main, [role=main]");
    addWithParents(main, aroundMain);
    if (main == null && firstWithText(page, "article") == null) {
      holders.addAll(bulkOf(page));
    }
  }

  private static @Nullable Element firstWithText(Element page, String query) {
    Set<Element> blank = Sets.newIdentityHashSet();
    for (Element element : page.select(query)) {
      if (!blank.contains(element)) {
        if (element.hasText()) {
          return element;
        }
        blank.addAll(element.getAllElements());
      }
    }
    return null;
  }

  /** The elements that hold two thirds of the text outside links, whatever they are called. */
  private static List<Element> bulkOf(Element page) {
    IdentityHashMap<Element, Integer> lengths = new IdentityHashMap<>();
    for (Element element : Lists.reverse(page.getAllElements())) {
      int length =
          lengths.merge(
              element, element.nameIs("a") ? 0 : element.ownText().length(), Integer::sum);
      if (element.parent() != null) {
        lengths.merge(element.parent(), length, Integer::sum);
      }
    }
    int least = Math.max(LEAST_BULK, 2 * lengths.getOrDefault(page, 0) / 3);
    return List.copyOf(Maps.filterValues(lengths, length -> length >= least).keySet());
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
    return besideMain
        || CHROME
            .matcher(CAMEL_HUMP.matcher(element.className() + " " + element.id()).replaceAll("-"))
            .find();
  }

  /** Not the raised part of an ordinal, of an abbreviation such as "Mme", or of a power. */
  static boolean isFootnote(Element element) {
    if (!element.nameIs("sup") || HtmlTags.isInItsLike(element)) {
      return false;
    }
    String before =
        element.previousSibling() instanceof TextNode text ? StringUtils.right(text.text(), 4) : "";
    return CITATION.matcher(element.text()).matches()
        ? before.matches("\\p{Ll}{4}")
        : FOOTNOTE.matcher(element.text()).matches()
            && !before.matches(".*(?:\\d|\\b\\p{Lu}|\\b[IVX]+)");
  }
}
