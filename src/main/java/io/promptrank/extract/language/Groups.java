package io.promptrank.extract.language;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * The form that the spellings of one phrase share. It depends on the phrase and its language alone,
 * and users store it: a change to it needs a new name for every ranking.
 */
final class Groups {
  /**
   * A stop within a figure or before ".NET" tells two things apart, as the signs of C++ and C# do.
   */
  private static final Pattern BETWEEN =
      Pattern.compile("(?U)[\\s_'’\\p{Pd}\\p{Cf}]|(?<=\\p{L})\\.");

  private static final Pattern BETWEEN_OR_CAMEL =
      Pattern.compile(BETWEEN.pattern() + "|(?<=\\p{Ll})(?=\\p{Lu})");

  /** Each is another thing in capitals than as a word. */
  private static final Set<String> ACRONYMS =
      Set.of(
          "US IT WHO AID AIDS ACT ADD ALL AM ARM ART AS AT CAN CAP CAT DO HE HER ICE IN IS MAP ME NICE NO ON OR PET REST SAD SAT SO SOAP SPA UP"
              .split(" "));

  /** Plurals that no rule undoes. They match at the end of a phrase without its spaces. */
  private static final Map<String, String> IRREGULAR =
      Map.ofEntries(
          Map.entry("children", "child"),
          Map.entry("men", "man"),
          Map.entry("mice", "mouse"),
          Map.entry("feet", "foot"),
          Map.entry("teeth", "tooth"),
          Map.entry("geese", "goose"),
          Map.entry("criteria", "criterion"),
          Map.entry("phenomena", "phenomenon"),
          Map.entry("bacteria", "bacterium"),
          Map.entry("indices", "index"),
          Map.entry("matrices", "matrix"),
          Map.entry("vertices", "vertex"),
          Map.entry("appendices", "appendix"),
          Map.entry("knives", "knife"),
          Map.entry("wives", "wife"),
          Map.entry("shelves", "shelf"),
          Map.entry("wolves", "wolf"),
          Map.entry("halves", "half"),
          Map.entry("calves", "calf"),
          Map.entry("loaves", "loaf"),
          Map.entry("thieves", "thief"),
          Map.entry("scarves", "scarf"),
          Map.entry("quizzes", "quiz"));

  // In turn, these take a singular and its plural to one form, which need be no word.
  private static final Pattern PLURAL =
      Pattern.compile(
          "(?<=...)(?<!s|new|http)s$|(?<=^..)(?<!s|ga|bu|ye|io|do|aw|po|up|gp|dn|sm|cm|tl|cv)s$");
  private static final Pattern SILENT_E = Pattern.compile("(?<=..[sxzo]|[cs]h)e$");
  private static final Pattern OWN_S = Pattern.compile("(?<=..u|.ia|atla|canva|len)s$|(?<=...s)i$");
  private static final Pattern IE = Pattern.compile("(?<=..)ie$");

  private Groups() {}

  /** The spaces go first, so that no way of placing them can matter. */
  static String inEnglish(String phrase) {
    String joined =
        BETWEEN.matcher(Normalizer.normalize(phrase, Normalizer.Form.NFKC)).replaceAll("");
    if (ACRONYMS.contains(joined)
        || (joined.endsWith("s")
            && ACRONYMS.contains(joined.substring(0, joined.length() - 1))
            && joined.length() > 3)) {
      return StringUtils.stripEnd(joined, "s");
    }
    // The plural of "degree of freedom" is within it.
    String form = singular(joined.toLowerCase(Locale.ROOT));
    int of = form.indexOf("of");
    return of < 0 ? form : singular(form.substring(0, of)) + form.substring(of);
  }

  private static String singular(String letters) {
    String form = PLURAL.matcher(regular(letters)).replaceFirst("");
    form = OWN_S.matcher(SILENT_E.matcher(regular(form)).replaceFirst("")).replaceFirst("");
    return IE.matcher(form).replaceFirst("y");
  }

  private static String regular(String letters) {
    return IRREGULAR.entrySet().stream()
        .filter(plural -> letters.endsWith(plural.getKey()))
        .findFirst()
        .map(
            plural ->
                letters.substring(0, letters.length() - plural.getKey().length())
                    + plural.getValue())
        .orElse(letters);
  }

  /** Other languages inflect every word of a phrase, so each is stemmed by itself. */
  static String of(String phrase, Grammar grammar, String code) {
    UnaryOperator<String> stem = Stemmers.forGroups(code).orElse(grammar::stem);
    return BETWEEN_OR_CAMEL
        .splitAsStream(Normalizer.normalize(phrase, Normalizer.Form.NFKC))
        .filter(word -> !word.isEmpty())
        .map(word -> stem.apply(grammar.singular(grammar.lower(word))))
        .collect(joining())
        .replace(" ", "");
  }
}
