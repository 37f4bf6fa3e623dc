package io.promptrank.extract.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sets aside phone numbers, with their labels. */
final class PhoneNumbers {
  /**
   * An international or national prefix, an area code in brackets, or the North American grouping.
   */
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?:\\+\\d|\\(\\d{2,5}\\)|0\\d)[\\d ()./-]{5,18}\\d(?!\\w)|(?:\\d{3}[.-])?\\d{3}[.-](?!\\d000)\\d{4}(?![\\w-]|\\.\\d)");

  private static final Pattern DATE = Pattern.compile("\\d\\d?[./-]\\d\\d?[./-]\\d{4}.*");
  private static final Pattern LABEL =
      Pattern.compile("(?i)\\b(?:tel(?:ephone|efon)?|phone|fax|mobile?|cell)\\.?:? ?$");
  private static final int LONGEST_LABEL = 12;
  private static final int LEAST_DIGITS = 7;

  private PhoneNumbers() {}

  static void setAside(String source, Draft draft) {
    Matcher number = NUMBER.matcher(source);
    for (int at = 0; at < source.length(); at++) {
      char c = source.charAt(at);
      boolean opens =
          (c == '+' || c == '(' || (c >= '0' && c <= '9'))
              && (at == 0 || source.charAt(at - 1) <= ' ' || source.charAt(at - 1) == ':');
      if (opens && number.region(at, source.length()).lookingAt() && isOne(number.group())) {
        Matcher label =
            LABEL
                .matcher(source)
                .region(Math.max(0, at - LONGEST_LABEL), at)
                .useTransparentBounds(true);
        // In "my phone 555-0163", the phone may be the subject.
        draft.setAside(
            label.find() && Character.isUpperCase(source.charAt(label.start()))
                ? label.start()
                : at,
            number.end());
        at = number.end();
      }
    }
  }

  private static boolean isOne(String number) {
    return number.chars().filter(Character::isDigit).count() >= LEAST_DIGITS
        && !DATE.matcher(number).matches();
  }
}
