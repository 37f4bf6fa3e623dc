package io.promptrank.extract.score.query;

import com.google.common.primitives.Ints;
import io.promptrank.model.runtime.Tokenizer;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A prompt with one slot. Control tokens count in the prompt's own words, and never in what fills
 * the slot. The filling is tokenized together with the words around it, as the model would see it.
 */
final class Template {
  private final Tokenizer tokenizer;
  private final int[] head;
  private final String before;
  private final String after;
  private final int[] tail;
  private final int[] beforeAlone;
  private final int[] afterAlone;

  /** Tokens, of which those from {@code start} to {@code end} are the filling's. */
  record Filled(int[] tokens, int start, int end) {}

  Template(String template, String slot, Tokenizer tokenizer) {
    this.tokenizer = tokenizer;
    int slotStart = template.indexOf(slot);
    Map<String, Integer> controls = tokenizer.controlTokens();
    Matcher control =
        Pattern.compile(
                controls.keySet().stream().map(Pattern::quote).collect(Collectors.joining("|")))
            .matcher(template);

    IntStream.Builder tokens = IntStream.builder();
    int at = 0;
    control.region(0, slotStart);
    while (control.find()) {
      Arrays.stream(tokenizer.encode(template.substring(at, control.start()))).forEach(tokens);
      tokens.add(controls.getOrDefault(control.group(), 0));
      at = control.end();
    }
    head = tokens.build().toArray();
    before = template.substring(at, slotStart);

    tokens = IntStream.builder();
    at = slotStart + slot.length();
    int afterEnd = control.find(at) ? control.start() : template.length();
    after = template.substring(at, afterEnd);
    for (at = afterEnd; control.find(at); at = control.end()) {
      Arrays.stream(tokenizer.encode(template.substring(at, control.start()))).forEach(tokens);
      tokens.add(controls.getOrDefault(control.group(), 0));
    }
    Arrays.stream(tokenizer.encode(template.substring(at))).forEach(tokens);
    tail = tokens.build().toArray();
    // A space before the slot belongs to the filling's first word.
    beforeAlone = tokenizer.encode(before.stripTrailing());
    afterAlone = tokenizer.encode(after);
  }

  Filled fill(String filling) {
    int[] middle = tokenizer.encode(before + filling + after);
    int start = 0;
    while (start < Math.min(beforeAlone.length, middle.length)
        && middle[start] == beforeAlone[start]) {
      start++;
    }
    int end = middle.length;
    int matched = afterAlone.length;
    while (end > start && matched > 0 && middle[end - 1] == afterAlone[matched - 1]) {
      end--;
      matched--;
    }
    int[] tokens = Ints.concat(head, middle, tail);
    return new Filled(tokens, head.length + start, head.length + end);
  }
}
