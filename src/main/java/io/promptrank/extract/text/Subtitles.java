package io.promptrank.extract.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SRT and WebVTT, in which a sentence runs on from one cue to the next. */
final class Subtitles {
  private static final String TIME = "(?:\\d{1,3}:)?\\d\\d:\\d\\d[.,]\\d{1,3}";

  /** A cue's number or name, its times and its settings, with the empty lines before them. */
  private static final Pattern CUE =
      Pattern.compile(
          "(?:\\A\\uFEFF?|\\R{1,4})(?:(?<=\\A|\\A\\uFEFF|\\n\\n|\\n\\r\\n)[^\\r\\n]{1,80}\\R|\\d{1,6}\\R)?"
              + TIME
              + " --> "
              + TIME
              + "[^\\r\\n]*+\\R?");

  private static final Pattern STYLING =
      Pattern.compile("</?[\\w.:]{1,40}(?: [^<>\\r\\n]{1,80})?>|\\{\\\\[^}\\r\\n]{1,40}}");
  private static final Pattern NOTE =
      Pattern.compile("(?m)^(?:NOTE|STYLE|REGION)\\b(?:[^\\r\\n]*+\\R?){1,20}?(?:^$|\\z)");

  /** A sound, a song's mark, or a speaker's name in capitals. */
  private static final Pattern UNSPOKEN =
      Pattern.compile(
          "(?m)\\[[^]\\r\\n]{1,60}]|\\([\\p{Lu} ]{3,60}\\)|^\\([\\p{L} ]{3,40}\\)|[♪♫]|^(?:- ?|>> ?)?\\p{Lu}[\\p{Lu} .]{1,30}:(?= )");

  private static final Pattern LINE_END = Pattern.compile("\\R(?!-)");

  private Subtitles() {}

  /** Whether the text is subtitles. If so, only what is spoken is left. */
  static boolean clean(String source, Draft draft) {
    Matcher cue = CUE.matcher(source);
    if (!source.contains(" --> ")
        || !cue.find()
        || !(cue.start() == 0
            || source.regionMatches(source.charAt(0) == 'W' ? 0 : 1, "WEBVTT", 0, 6))) {
      return false;
    }
    int header = cue.start();
    LINE_END.matcher(source).results().forEach(end -> draft.replace(end.start(), end.end(), ' '));
    STYLING.matcher(source).results().forEach(tag -> draft.hide(tag.start(), tag.end()));
    UNSPOKEN.matcher(source).results().forEach(sound -> draft.setAside(sound.start(), sound.end()));
    NOTE.matcher(source).results().forEach(note -> draft.replace(note.start(), note.end(), ' '));
    cue.reset().results().forEach(times -> draft.replace(times.start(), times.end(), ' '));
    draft.hide(0, header);
    return true;
  }
}
