package io.promptrank.extract.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A log line that is a JSON object, of which only the sentences are text. */
final class JsonLog {
  private static final Pattern OPENING =
      Pattern.compile("\\s*+\\{\\s*+\"[^\"\\r\\n]{1,80}\"\\s*+:");
  private static final Pattern WITHIN = Pattern.compile("\\{ ?\"[^\"\\r\\n]{1,80}\" ?:.*+");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|.)");

  private JsonLog() {}

  /**
   * Whether the text is such a line, or several. If so, only the values of several words are left.
   */
  static boolean clean(String source, Draft draft) {
    if (!OPENING.matcher(source).lookingAt()) {
      unescapeWithin(source, draft);
      return false;
    }
    List<Stretch> sentences = new ArrayList<>();
    try (JsonParser json = new JsonFactory().createParser(source.toCharArray())) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        int start = (int) json.currentTokenLocation().getCharOffset() + 1;
        if (token == JsonToken.VALUE_STRING
            && json.getText().strip().chars().anyMatch(c -> c == ' ' || c > Byte.MAX_VALUE)) {
          sentences.add(new Stretch(start, (int) json.currentLocation().getCharOffset() - 1));
        }
      }
    } catch (IOException e) {
      unescapeWithin(source, draft);
      return false;
    }
    int at = 0;
    for (Stretch sentence : sentences) {
      draft.cut(at, sentence.start());
      ESCAPE
          .matcher(source)
          .region(sentence.start(), sentence.end())
          .results()
          .forEach(escape -> unescape(source, escape, draft));
      at = sentence.end();
    }
    if (!sentences.isEmpty()) {
      draft.cut(at, source.length());
    }
    return true;
  }

  /** For an object behind a line's time and level, or one that was cut off. */
  private static void unescapeWithin(String source, Draft draft) {
    if (source.indexOf('\\') >= 0) {
      WITHIN
          .matcher(source)
          .results()
          .flatMap(rest -> ESCAPE.matcher(source).region(rest.start(), rest.end()).results())
          .forEach(escape -> unescape(source, escape, draft));
    }
  }

  private static void unescape(String source, MatchResult escape, Draft draft) {
    char last = source.charAt(escape.end() - 1);
    if (escape.group(1) == null && Character.isLetter(last)) {
      draft.cut(escape.start(), escape.end());
      return;
    }
    // A word's offsets should take in all of an escape at either end of it.
    int place =
        Character.isLetter(source.charAt(escape.start() - 1)) ? escape.end() - 1 : escape.start();
    draft.hide(escape.start(), escape.end());
    draft.replace(
        place,
        place + 1,
        escape.group(1) == null ? last : (char) Integer.parseInt(escape.group(1), 16));
  }
}
