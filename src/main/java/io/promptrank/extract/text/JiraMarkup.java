package io.promptrank.extract.text;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Jira's wiki markup, which its exports have in descriptions and comments. */
final class JiraMarkup {
  private static final Pattern FENCE =
      Pattern.compile("\\{(code|noformat)(?::[^{}\\r\\n]{0,200}+)?}");
  private static final Pattern TAG =
      Pattern.compile("\\{(?:quote|panel|color)(?::[^{}\\r\\n]{0,200}+)?}|\\[~[^\\]\\s]{1,200}+]");

  /** In CSV, a comment opens with its date and its author. */
  private static final Pattern BYLINE =
      Pattern.compile(
          "\\d{1,4}[-/.]\\w{1,3}[-/.]\\d{1,4} \\d{1,2}:\\d\\d(?::\\d\\d)?(?: ?[AaPp][Mm])?;[^;\\r\\n]{0,128};");

  private JiraMarkup() {}

  /** Sets code aside, and hides tags and a comment's byline. */
  static void clean(String source, Draft draft) {
    Matcher byline = BYLINE.matcher(source);
    if (byline.lookingAt()) {
      draft.cut(0, byline.end());
    }
    MatchResult open = null;
    for (Matcher fence = FENCE.matcher(source); fence.find(); ) {
      if (open == null) {
        open = fence.toMatchResult();
      } else if (fence.group().equals("{" + open.group(1) + "}")) {
        draft.setAside(open.end(), fence.start());
        draft.cut(open.start(), open.end());
        draft.cut(fence.start(), fence.end());
        open = null;
      }
    }
    TAG.matcher(source).results().forEach(tag -> draft.cut(tag.start(), tag.end()));
  }
}
