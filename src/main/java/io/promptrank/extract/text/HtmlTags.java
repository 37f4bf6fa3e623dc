package io.promptrank.extract.text;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** What an HTML element means to a reader. */
final class HtmlTags {
  static final Set<String> BLOCKS =
      names(
          "address article aside blockquote body caption center dd details dialog div dl dt fieldset"
              + " figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li"
              + " main menu nav ol p pre section summary table tbody td tfoot th thead title tr ul");

  private static final Set<String> NOT_PROSE =
      names(
          "script style template noscript noembed noframes iframe object canvas svg math audio video"
              + " pre listing xmp rt rp nav menu footer aside dialog button select datalist textarea"
              + " label");
  private static final Set<String> CODE =
      names("script style template noscript noembed noframes iframe svg math xmp textarea");
  private static final Set<String> CHROME_ROLES =
      names(
          "navigation banner contentinfo complementary search menu menubar toolbar dialog button");
  private static final Pattern HIDING_STYLE =
      Pattern.compile(
          "display\\s*+:\\s*+none|visibility\\s*+:\\s*+hidden", Pattern.CASE_INSENSITIVE);
  // Some frameworks put the whole page in a form.
  private static final int LONGEST_FORM = 500;

  private HtmlTags() {}

  /** Whether it is code, hidden, or a part of the page around the text. */
  static boolean isPassedOver(Element element) {
    return switch (element.normalName()) {
      // A page may hide itself until its scripts have run.
      case "html", "body" -> false;
      case "form" -> element.selectFirst("h1, main, article") == null && isShort(element);
      case "header" -> element.selectFirst("h1, h2, h3") == null || isHiddenOrChrome(element);
      case "sup" -> element.children().is("a") || isHiddenOrChrome(element);
      default -> NOT_PROSE.contains(element.normalName()) || isHiddenOrChrome(element);
    };
  }

  private static boolean isShort(Element form) {
    return isHiddenOrChrome(form) || (!isInItsLike(form) && form.text().length() <= LONGEST_FORM);
  }

  /** Only the outermost is judged by its text, or each level would read all of that again. */
  static boolean isInItsLike(Element element) {
    return element.parents().stream().anyMatch(parent -> parent.nameIs(element.normalName()));
  }

  static boolean isHiddenFromSight(Element element) {
    return element.hasAttr("hidden") || HIDING_STYLE.matcher(element.attr("style")).find();
  }

  /** Whether it is for the browser, and never prose. */
  static boolean isCode(Element element) {
    return CODE.contains(element.normalName());
  }

  private static boolean isHiddenOrChrome(Element element) {
    return isHiddenFromSight(element)
        || element.attr("aria-hidden").equalsIgnoreCase("true")
        || CHROME_ROLES.contains(element.attr("role").toLowerCase(Locale.ROOT));
  }

  private static Set<String> names(String names) {
    return Set.of(names.split(" "));
  }
}
